import { assertEquals } from "@std/assert";
import { finish, Project, verdicts } from "../../support/project.ts";
import { snapshotOf } from "../../support/snapshot.ts";
import { testWith } from "../../support/toolchains.ts";
import { runnerContract } from "../contract.ts";

runnerContract({ runner: "ctest", needs: ["cmake"] });

const test = testWith("cmake");

test("Catch2's tests start as CTest starts them, with the options of the checkout's build", async () => {
  const lists = (limit: string) =>
    `cmake_minimum_required(VERSION 3.21)
project(shop CXX)
option(SHOP_CHECKS "" OFF)
option(SHOP_LIMIT "" ${limit})
add_compile_definitions(LIMIT=$<BOOL:\${SHOP_LIMIT}>)
enable_testing()
add_subdirectory(tests)
`;
  const program = (sources: string) =>
    `add_executable(checks main.cpp shop.cpp ${sources})
add_test(NAME checks COMMAND checks WORKING_DIRECTORY \${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(checks PROPERTIES ENVIRONMENT SHOP=open)
target_compile_definitions(checks PRIVATE CHECKS=$<BOOL:\${SHOP_CHECKS}>)
`;
  await using project = await Project.create({
    ".gitignore": "build/\n",
    "CMakeLists.txt": lists("OFF"),
    "net.cpp": "int net(int a) { return a < -9 ? *(volatile int*)0 : a; }\n",
    "tests/CMakeLists.txt": program("../net.cpp"),
    "tests/main.cpp": "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n",
    "tests/shop.cpp": "",
  }, {
    "CMakeLists.txt": lists("ON"),
    "net.cpp": "int net(int a) { return a < 0 ? 0 : a; }\n",
    "till.cpp": "int till() { return 1; }\n",
    "tests/CMakeLists.txt": program("../net.cpp ../till.cpp"),
    "tests/shop.cpp": `#include <catch2/catch.hpp>
#include <fstream>
int net(int);
int till();
namespace {
TEST_CASE("floor, [at] zero", "[net]") {
  SECTION("above") { CHECK(net(1) == 1); }
  SECTION("below") { CHECK(net(-1) == 0); }
}
TEST_CASE("faults") { CHECK(net(-10) == 0); }
SCENARIO("set up") { CHECK((CHECKS && getenv("SHOP") && std::ifstream("main.cpp"))); }
TEMPLATE_TEST_CASE("typed", "", int, long) { CHECK(net(TestType(-1)) == 0); }
TEST_CASE("new default") { CHECK(LIMIT == 1); }
TEST_CASE("links") { CHECK(till() == 1); }
}`,
  });
  await finish(project.spawn(["cmake", "-B", "build", "-DSHOP_CHECKS=ON"]));
  const before = await snapshotOf(project.root);
  assertEquals(verdicts(await project.check({ oldTests: "off" })), {
    "floor, [at] zero": "caught/assertion",
    "faults": "caught/crash",
    "Scenario: set up": "not-caught",
    "typed": "caught/assertion",
    "new default": "caught/assertion",
    "links": "needs-build",
  });
  assertEquals(await snapshotOf(project.root), before);
});

test("the cases in CTest's XML, which names no file, are found by their names", async () => {
  const tests =
    "#include <gtest/gtest.h>\nint net(int);\nTEST(Price, Keeps) { EXPECT_EQ(net(1), 1); }\n";
  await using project = await Project.create({
    "CMakeLists.txt": `cmake_minimum_required(VERSION 3.21)
project(shop CXX)
enable_testing()
add_executable(price_test price.cc price_test.cc)
target_link_libraries(price_test gtest gtest_main)
include(GoogleTest)
gtest_discover_tests(price_test)`,
    "price.cc": "int net(int a) { return a; }",
    "price_test.cc": tests,
  }, {
    "price.cc": "int net(int a) { return a < 0 ? 0 : a; }",
    "price_test.cc": `${tests}TEST(Price, Floor) { EXPECT_EQ(net(-1), 0); }\n`,
  });
  const cmd =
    "cmake -B build && cmake --build build && ctest --test-dir build --output-junit out.xml";
  assertEquals(verdicts(await project.check({ cmd, junit: "build/out.xml" })), {
    "Price::Floor": "caught/assertion",
  });
});
