// Each command is just large enough for threads to start. scripts/sanitize --threads looks for races in them.
#include "support/testing.hpp"

namespace grundy::testing {

TEST_CASE("searches and sowing games print the same on one thread and on three") {
  const Folder folder;
  for (const std::string command :
       {"solve clobber 4x5 --of outcome", "solve nogo 4x4 --of outcome", "solve cram 5x6 --of grundy",
        "solve dots-and-boxes 2x4 --of score", "solve kalah 3,3,3,3,3/3,3,3,3,3 --of score",
        "solve oware 1,1,1,1,1,1/1,1,1,1,1,0 --of score"}) {
    const std::string alone = folder.run("grundy " + command + " --threads 1");
    CAPTURE(command, alone);
    CHECK_FALSE(mentions(alone, "[exit"));
    CHECK(folder.run("grundy " + command + " --threads 3") == alone);
  }
}

TEST_CASE("threads verify a database, and stop together at a time limit") {
  const Folder folder;
  CHECK_FALSE(mentions(folder.run("grundy db build oware --up-to 10 -o db --threads 3"), "[exit"));
  CHECK(folder.run("grundy db verify db --threads 3").starts_with("Verified 646,646 positions"));
  for (const std::string game : {"domineering 10x10 --of outcome", "clobber 7x7 --of outcome"}) {
    CHECK(folder.run("grundy solve " + game + " --threads 3 --timeout 2") ==
          "grundy: the time limit was reached; raise it with --timeout\n[exit 3]\n");
  }
}

}  // namespace grundy::testing
