global int factor = 3;

int scaled(int value) { return value * factor; }
