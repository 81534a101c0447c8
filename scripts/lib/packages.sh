# Finds what this system lacks. On Debian and Ubuntu it is installed; elsewhere it is named.
missing_packages=()
missing_names=()

has_command() { command -v "$1" >/dev/null; }

has_library() {
    [[ $(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null) == *"$1"* ]]
}

# Whether a file matches vulkan/$1 in a folder that the Vulkan loader searches.
has_manifest() {
    local folders folder
    IFS=: read -ra folders <<<"${XDG_CONFIG_HOME:-$HOME/.config}:${XDG_CONFIG_DIRS:-/etc/xdg}:/etc:\
${XDG_DATA_HOME:-$HOME/.local/share}:${XDG_DATA_DIRS:-/usr/local/share:/usr/share}"
    for folder in "${folders[@]}"; do
        compgen -G "$folder/vulkan/$1" >/dev/null && return
    done
    return 1
}

has_driver() { [[ -n ${VK_DRIVER_FILES:-}${VK_ICD_FILENAMES:-} ]] || has_manifest 'icd.d/*.json'; }
has_validation() { [[ -n ${VK_LAYER_PATH:-}${VK_ADD_LAYER_PATH:-} ]] || has_manifest 'explicit_layer.d/*validation*'; }

# need PACKAGE NAME CHECK...: notes Debian's package unless the check passes.
need() {
    "${@:3}" && return
    missing_packages+=("$1")
    missing_names+=("$2")
}

need_to_link() {
    need build-essential "a C compiler, which Rust links with" has_command cc
}

need_to_draw() {
    need_to_link
    need libvulkan1 "the Vulkan loader" has_library libvulkan.so.1
    need mesa-vulkan-drivers "a Vulkan driver (Mesa's lavapipe needs no GPU)" has_driver
}

# winit loads these when it opens a window.
need_for_x11() {
    need libx11-6 libX11 has_library libX11.so.6
    need libx11-xcb1 libX11-xcb has_library libX11-xcb.so.1
    need libxcursor1 libXcursor has_library libXcursor.so.1
    need libxi6 libXi has_library libXi.so.6
    need libxkbcommon-x11-0 libxkbcommon-x11 has_library libxkbcommon-x11.so.0
}

need_for_wayland() {
    need libwayland-client0 libwayland-client has_library libwayland-client.so.0
    need libxkbcommon0 libxkbcommon has_library libxkbcommon.so.0
}

need_to_validate() {
    need vulkan-validationlayers "the Vulkan validation layers" has_validation
}

need_to_test() {
    need_to_draw
    need_to_validate
    need_for_x11
    need spirv-tools spirv-val has_command spirv-val
    need xvfb Xvfb has_command Xvfb
    need xdotool xdotool has_command xdotool
    need ffmpeg ffmpeg has_command ffmpeg
}

need_cmake() {
    need cmake "CMake 3.21" has_command cmake
    need make make has_command make
}

has_volk() { [[ -n ${VULKAN_SDK:-} || -f /usr/include/volk.h ]]; }

need_for_c() {
    need_cmake
    need libvulkan-volk-dev volk has_volk
    need pkg-config pkg-config has_command pkg-config
    need g++ "a C++ compiler" has_command c++
    need libvulkan-dev "the Vulkan headers" pkg-config --exists vulkan
    need glslang-tools glslangValidator has_command glslangValidator
}

# Debian 12's own cbindgen is too old, and it packages a newer one under another name.
need_cbindgen() {
    local package=cbindgen
    grep -qsx VERSION_CODENAME=bookworm /etc/os-release && package=cbindgen-web
    need "$package" cbindgen has_command cbindgen
}

install_missing() {
    if ! has_command cargo; then
        echo "error: Rust is not installed; install it with rustup" >&2
        exit 1
    fi
    if [[ $(uname) != Linux ]]; then
        echo "Tidewater needs a Vulkan driver, and its tests need the Vulkan SDK's validation layers." >&2
        return
    fi
    ((${#missing_packages[@]})) || return 0
    if ! has_command apt-get; then
        # The checks may not know where this system keeps things, so the run goes on.
        echo "These seem to be missing; install them with your package manager:" >&2
        printf '  %s\n' "${missing_names[@]}" >&2
        return
    fi
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    if ((EUID != 0)); then
        if ! has_command sudo; then
            echo "error: there is no sudo; as root, run: apt-get install ${missing_packages[*]}" >&2
            exit 1
        fi
        as_root=(sudo "${as_root[@]}")
    fi
    echo "Installing what is missing: ${missing_packages[*]}" >&2
    # One unreachable source fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
    "${as_root[@]}" apt-get install -qq --yes --no-install-recommends "${missing_packages[@]}" </dev/null >&2
}
