// The body of water that this invocation's pixel sees. Shading asks here, and so serves them all.

struct Body {
    // A lake or a river. The other fields are unset for the sea.
    bool inland;
    float level;
    TwMedium medium;
    // What it has of each of the sea's cascades.
    vec4 weights;
};

Body body = Body(false, 0.0, TwMedium(vec3(0.0), 0.0, vec3(0.0)), vec4(0.0));

bool inland() {
    return (HAS_LAKES || HAS_RIVERS) && body.inland;
}

// The height of the surface without its waves.
float still_level() {
    return inland() ? body.level : sea.level;
}

TwMedium medium() {
    return inland() ? body.medium : look.medium;
}
