// The least that a C++ program costs: it loads the standard library, and does nothing.
#include <iostream>

int main() { std::cout.flush(); }
