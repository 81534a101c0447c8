# Points the shaderc crate at a library that it links against; Debian 12's libshaderc-dev is not one.
# With none of these three, the crate builds shaderc from source, which needs cmake and a long wait.
if [[ -z ${SHADERC_LIB_DIR:-} && -z ${VULKAN_SDK:-} ]] && command -v micromamba >/dev/null; then
    prefix=${XDG_CACHE_HOME:-$HOME/.cache}/tidewater/shaderc
    if [[ ! -d $prefix/lib ]]; then
        echo "Installing conda-forge's shaderc into $prefix" >&2
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge shaderc
    fi
    export SHADERC_LIB_DIR=$prefix/lib
fi
if [[ -n ${SHADERC_LIB_DIR:-} ]]; then
    export LD_LIBRARY_PATH=$SHADERC_LIB_DIR${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
fi
