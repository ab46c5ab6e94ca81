#include <iostream>
int main() {
    long long n, value, sum = 0;
    for (std::cin >> n; n-- && std::cin >> value;) sum += value;
    std::cout << sum << '\n';
}
