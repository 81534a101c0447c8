//! The choice of lanes at run time.

/// Evaluates an expression with a type name standing for the widest lanes that this processor has.
macro_rules! with_widest {
    ($lanes:ident => $work:expr) => {
        match () {
            #[cfg(target_arch = "x86_64")]
            () if $crate::sea::lanes::eight::is_supported() => {
                type $lanes = $crate::sea::lanes::eight::Eight;
                // SAFETY: the processor has the features.
                unsafe {
                    $crate::sea::lanes::eight::enter(
                        #[inline(always)]
                        || $work,
                    )
                }
            }
            () => {
                type $lanes = glam::Vec4;
                $work
            }
        }
    };
}
pub(crate) use with_widest;
