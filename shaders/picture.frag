#version 330 core

// The picture's rows run from the top.
layout(origin_upper_left) in vec4 gl_FragCoord;

uniform sampler2D picture;  // as large as the window
out vec4 color;

void main() {
    color = vec4(texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb, 1.0);
}
