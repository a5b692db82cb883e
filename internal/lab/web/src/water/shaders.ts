// The bed and the water share a vertex shader. `extra` is the depth; and then the water's foam, ice and space,
// or the bed's space, nothing and the light that waves focus.

export const vertexShader = /* glsl */ `
attribute vec4 extra;
attribute vec3 paint;
varying vec3 vPlace, vNormal, vPaint;
varying vec4 vExtra;
void main() {
  vPlace = position, vNormal = normal, vPaint = paint, vExtra = extra;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.);
}`;

const common = /* glsl */ `
uniform vec3 sun;
uniform float clarity, tile;
varying vec3 vPlace, vNormal, vPaint;
varying vec4 vExtra;
float hash(vec2 p) { return fract(sin(dot(p, vec2(41.3, 289.1))) * 4375.85); }
float noise(vec2 p) {
  vec2 i = floor(p), f = smoothstep(0., 1., p - i);
  return mix(mix(hash(i), hash(i + vec2(1, 0)), f.x), mix(hash(i + vec2(0, 1)), hash(i + 1.), f.x), f.y);
}`;

export const bedShader = /* glsl */ `${common}
void main() {
  if (vExtra.y > .5) discard; // space
  vec2 fromSeam = abs(fract(vPlace.xz / tile + .5) - .5) / (fwidth(vPlace.xz / tile) + 1e-5);
  vec3 colour = vPaint * (.94 + .08 * hash(floor(vPlace.xz / tile))) * (.86 + .14 * min(min(fromSeam.x, fromSeam.y), 1.));
  if (vPlace.y < -.01) colour = vPaint * .6; // the sides of the slab
  colour *= .5 + .55 * max(dot(normalize(vNormal), sun), 0.);
  colour *= mix(1., .82 + vExtra.w, smoothstep(0., .05, vExtra.x));
  gl_FragColor = vec4(colour, 1);
}`;

export const waterShader = /* glsl */ `${common}
void main() {
  float wet = smoothstep(.001, .03, vExtra.x);
  if (wet == 0. || vExtra.w > .45) discard; // dry, or past the outer face of a wall
  vec2 slope = vNormal.xz * .62 / sqrt(length(vNormal.xz) + .003); // slight ripples are lit as steeper than they are
  vec3 n = normalize(vec3(slope.x, 1, slope.y)), eye = normalize(cameraPosition - vPlace), mirrored = reflect(-eye, n);
  float murk = 1. - exp(-vExtra.x / clarity), fresnel = .05 + .95 * pow(1. - clamp(dot(n, eye), 0., 1.), 3.5);
  vec3 body = mix(mix(vPaint, vec3(.3, .88, .85), .55), vPaint * vec3(.3, .62, .72), murk) * (.3 + 1.05 * max(dot(n, sun), 0.));
  vec3 sky = mix(vec3(.9, .95, 1.), vec3(.3, .52, .85), sqrt(clamp(mirrored.y, 0., 1.)));
  float toSun = max(dot(mirrored, sun), 0.), glint = .7 * pow(toSun, 220.) + .22 * pow(toSun, 14.);
  glint *= mix(.15, 1., smoothstep(0., .06, length(slope))); // or a still pool is one white glare
  float foam = .85 * smoothstep(.1, 1., vExtra.y * (.4 + .6 * noise(vPlace.xz * .9) + .3 * noise(vPlace.zx * 2.3)));
  vec3 colour = mix(body, sky, fresnel) + vec3(1., .96, .86) * glint;
  colour = mix(mix(colour, vec3(.8, .91, .97), vExtra.z), vec3(.97, .99, 1.) * (.72 + .36 * max(dot(n, sun), 0.)), foam);
  gl_FragColor = vec4(colour, wet * min(.42 + .45 * murk + fresnel + glint + foam + vExtra.z, 1.));
}`;
