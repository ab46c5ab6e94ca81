// Goes before a solution whose writes are to be reported.
#include <stdio.h>

static inline int gridjudge_mark(int site, int key) {
    fprintf(stderr, "@mark %d %d\n", site, key);
    return key;
}
