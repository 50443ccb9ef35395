// Runs the case that is named, or lists them all.

#include <stdio.h>
#include <string.h>

static struct {
    const char *name;
    void (*body)();
} cases[256];
static int count;

void add_case(const char *name, void (*body)()) { cases[count++] = {name, body}; }

int main(int argc, char **argv) {
    for (int i = 0; i < count; i++) {
        if (argc < 2) {
            puts(cases[i].name);
        } else if (!strcmp(argv[1], cases[i].name)) {
            cases[i].body();
            return 0;
        }
    }
    return argc >= 2;
}
