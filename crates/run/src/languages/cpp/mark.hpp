// Goes before a solution whose writes are to be reported.
#include <cstdio>

template <class Key> auto gridjudge_print(int site, const Key &key, int) -> decltype(void(key % 2)) {
    std::fprintf(stderr, "@mark %d %d\n", site, static_cast<int>(key));
}

template <class Key> auto gridjudge_print(int site, const Key &key, int) -> decltype(void(key.first % key.second)) {
    std::fprintf(stderr, "@mark %d %d %d\n", site, static_cast<int>(key.first), static_cast<int>(key.second));
}

// The last argument makes this the worst match, for keys that the others cannot take.
template <class Key> void gridjudge_print(int, const Key &, ...) {}

template <class Key> Key gridjudge_mark(int site, Key key) {
    gridjudge_print(site, key, 0);
    return key;
}
