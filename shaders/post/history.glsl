// Colours are averaged with their highlights pressed down, or one bright sample would outweigh all the others.

vec3 pressed(vec3 c) {
    c = mix(clamp(c, 0.0, 30000.0), vec3(0.0), isnan(c));
    return c / (1.0 + max(c.r, max(c.g, c.b)));
}

vec3 released(vec3 c) {
    c = max(c, 0.0);
    return c / max(1.0 - max(c.r, max(c.g, c.b)), 1.0 / 30000.0);
}
