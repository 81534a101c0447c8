use glam::Vec2;

/// The surface of a lake or a river at one point, without its ripples.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flow {
    /// In the world, in metres.
    pub height: f64,
    /// Along x and z, in m/s.
    pub velocity: Vec2,
    /// From 0 for clear water to 1 for white.
    pub foam: f32,
}
