// A point or spot light over a 2D canvas, which lies at z = 0 and faces +z.
#ifndef TW_SPOT_LIGHT_GLSL
#define TW_SPOT_LIGHT_GLSL

// Each colour is the light's times the material's. `direction` and `eye` are unit vectors.
struct TwSpotLight {
    vec3 position;
    // The cosine of the cone's half angle, or negative for a point light.
    float cone;
    vec3 direction;
    float exponent;
    vec3 attenuation;
    float shininess;
    vec3 eye;
    vec3 ambient;
    vec3 diffuse;
    vec3 specular;
    vec3 fill;
};

// max(x, 0) to a power. GLSL leaves pow undefined at 0 to the 0.
float tw_lobe(float x, float power) { return x > 0.0 ? pow(x, power) : float(power == 0.0); }

vec3 tw_spot_light(TwSpotLight light, vec2 point, vec3 normal) {
    vec3 to_light = light.position - vec3(point, 0.0);
    float r = length(to_light);
    // The floors keep a light on the canvas, or one opposite the eye, from dividing by zero.
    vec3 l = to_light / max(r, 1e-6);
    vec3 halfway = (l + light.eye) / max(length(l + light.eye), 1e-6);
    float reach = 1.0 / dot(light.attenuation, vec3(1.0, r, r * r));
    float c = -dot(l, light.direction);
    float cone = light.cone < 0.0 ? 1.0 : c >= light.cone ? tw_lobe(c, light.exponent) : 0.0;
    vec3 diffuse = max(dot(normal, l), 0.0) * light.diffuse;
    vec3 specular = tw_lobe(dot(normal, halfway), light.shininess) * light.specular;
    return light.fill + reach * cone * (light.ambient + diffuse + specular);
}

#endif
