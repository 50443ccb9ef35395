int scaled(int value);
extern global int factor;

kernel void use_imports(global int *out) { *out = scaled(5) + factor; }
kernel void use_none(global int *out) { *out = 1; }
