//! When a crest breaks.

use glam::Vec4;

use super::weather::Conditions;

impl Conditions {
    /// The compression at which each cascade's crests start to break, and 1 / the further compression
    /// that makes them fully white. Compression is normal with the slope's deviation, so the wind's
    /// whitecap cover says how far out in its tail to start.
    pub(crate) fn breaking(&self) -> (Vec4, Vec4) {
        if self.whitecap_cover <= 0.0 {
            return (Vec4::ZERO, Vec4::ZERO);
        }
        let in_the_tail = (-2.0 * self.whitecap_cover.ln()).sqrt();
        // Foam outlasts the crest that made it, and more so in a gale. This is fitted to the drawn cover.
        let deviations = (in_the_tail - 0.5).max(0.75 + 0.55 * in_the_tail);
        // A band of gentle swell has a tail too, but nothing in it is steep enough to break.
        let scale = self.slope_deviation.max(Vec4::splat(0.075));
        (deviations * scale, 1.0 / (0.7 * scale))
    }
}
