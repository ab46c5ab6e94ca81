#include <iostream>
#include <random>
int main(int, char **words) {
    std::mt19937 random(std::stoi(words[1]));
    int n = 1 + random() % 10;
    std::cout << n << '\n';
    while (n--) std::cout << 1 + random() % 1000 << (n ? ' ' : '\n');
}
