#include <hymm/hymm.h>

#include <iostream>

int main(int argc, char** argv) {
  if (argc != 3) return 2;  // MODEL FILE
  const auto recognizer = hymm::Recognizer::load(argv[1]);
  const hymm::Answer answer = recognizer.recognize(hymm::read_signal(argv[2]));
  std::cout << (answer.label.empty() ? "unknown" : answer.label) << '\n';
}
