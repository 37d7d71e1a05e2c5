#include <fmt/core.h>
#include <rapidcheck.h>

#include "core/limits.h"
#include "scratch.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// Each as name|label|group, with the scratch folder left out.
std::vector<std::string> listed(const std::vector<Example>& examples, const Scratch& scratch) {
  std::vector<std::string> lines;
  for (const Example& example : examples) {
    const std::string name = example.name.substr(scratch.path().native().size() + 1);
    lines.push_back(fmt::format("{}|{}|{}", name, example.label, example.group));
  }
  return lines;
}

std::vector<Example> walked(std::vector<std::filesystem::path> inputs) {
  InputReader reader(std::move(inputs));
  std::vector<Example> examples;
  while (auto example = reader.next()) examples.push_back(std::move(*example));
  return examples;
}

Matrix values_of(const Example& example) { return std::get<Series>(*example.load()).values; }

std::string dataset_refusal(const std::filesystem::path& path, const ReadOptions& options = {}) {
  return refusal([&] { read_dataset(path, options); });
}

TEST(Folders, ClutterIsIgnoredAndCounted) {
  const Scratch scratch;
  for (const char* name :
       {"no/b.WAV", "no/a.wav", "no/readme.wav", "بله/day 2/۱.wav", "_unknown_/cough",
        "no/.DS_Store", "no/._a.wav", "no/Thumbs.db", "no/a.txt", "بله/README", "README.md",
        "list.csv", ".removed/c.wav", "__MACOSX/no/._a.wav"}) {
    scratch.write(name);
  }
  const Dataset dataset = read_dataset(scratch.path());
  EXPECT_THAT(listed(dataset.examples, scratch),
              ElementsAre("_unknown_/cough|_unknown_|", "no/a.wav|no|", "no/b.WAV|no|",
                          "no/readme.wav|no|", "بله/day 2/۱.wav|بله|"));
  EXPECT_EQ(dataset.ignored_files, 9);
}

TEST(Folders, WhatWouldLoseExamplesInSilenceIsRefused) {
  const auto verdict = [](std::initializer_list<const char*> names) {
    const Scratch scratch;
    for (const char* name : names) scratch.write(name);
    return dataset_refusal(scratch.path());
  };
  EXPECT_THAT(verdict({"yes/a.wav", "no/.DS_Store"}), HasSubstr("no: this class has no examples"));
  EXPECT_THAT(verdict({"yes/a.wav", "b.wav"}), HasSubstr("b.wav: is in no class folder"));
  EXPECT_THAT(verdict({"a.wav"}), HasSubstr("has no class folders"));
  EXPECT_THAT(verdict({"caf\xE9/a.wav"}), HasSubstr("not UTF-8"));
}

TEST(Folders, ALinkInACircleIsRefused) {
  const Scratch scratch;
  scratch.write("yes/a.wav");
  std::filesystem::create_directory_symlink(".", scratch.path() / "yes/again");
  EXPECT_THAT(dataset_refusal(scratch.path()), HasSubstr("again: is a link"));
}

TEST(Folders, AnyLabelIsOneVisibleFolderAndComesBack) {
  EXPECT_EQ(folder_name_of("../x"), "%2E.%2Fx");
  EXPECT_EQ(folder_name_of("50% <b> سلام"), "50% <b> سلام");
  EXPECT_TRUE(rc::check([] {
    const auto label =
        *rc::gen::container<std::string>(rc::gen::elementOf(std::string("%2Ef./\\\n")));
    const std::string name = folder_name_of(label);
    RC_ASSERT(label_of_folder(name) == label);
    RC_ASSERT(!name.starts_with('.') && name.find_first_of("/\\\n") == std::string::npos);
  }));
}

TEST(Folders, GroupsComeFromNamesByAPattern) {
  const Scratch scratch;
  scratch.write("7/7_theo_0.wav");
  EXPECT_EQ(read_dataset(scratch.path(), {"_([a-z]+)_"}).examples.at(0).group, "theo");
  EXPECT_THAT(dataset_refusal(scratch.path(), {"-(.)"}),
              HasSubstr("7_theo_0.wav: its name does not match"));
  EXPECT_THROW(read_dataset(scratch.path(), {"("}), OptionError);
  EXPECT_THROW(read_dataset(scratch.path(), {"theo"}), OptionError);
}

TEST(Manifest, EveryDialectListsTheSame) {
  const Scratch scratch;
  for (const std::string_view text : {
           "path,label,group\na/1 b.wav,\"a,\"\"b\"\"\",s1\nسلام.wav,=1+1,\n",
           "\xEF\xBB\xBFLabel;PATH;Group;note\r\n\"a,\"\"b\"\"\";a\\1 "
           "b.wav;s1;\"two\r\nlines\"\r\n;;;\r\n=1+1;سلام.wav\r\n",
           "Files by path and label\n\npath\tlabel\tgroup\na/1 "
           "b.wav\ta,\"b\"\ts1\nسلام.wav\t=1+1\t\n",
           ",path, label, group\n0, a/1 b.wav, \"a,\"\"b\"\"\", s1\n1,سلام.wav,=1+1,,\n",
       }) {
    EXPECT_THAT(listed(read_dataset(scratch.write("data/list.csv", text)).examples, scratch),
                ElementsAre("data/a/1 b.wav|a,\"b\"|s1", "data/سلام.wav|=1+1|"))
        << text;
  }
}

TEST(Manifest, FaultsAreRefusedWithTheirLine) {
  const Scratch scratch;
  const auto verdict = [&](std::string_view text) {
    return dataset_refusal(scratch.write("list.csv", text));
  };
  EXPECT_THAT(verdict("path,label\na.wav,yes\nb.wav,\n"), HasSubstr("line 3: has no label"));
  EXPECT_THAT(verdict("path,label\n,yes\n"), HasSubstr("line 2: has no path"));
  EXPECT_THAT(verdict("path,label\na.wav,yes, please\n"), HasSubstr("line 2: has 3 cells"));
  EXPECT_THAT(verdict("path,label\na.wav,caf\xE9\n"), HasSubstr("line 2: \"caf?\" is not UTF-8"));
  EXPECT_THAT(verdict("path,label\na.wav,\"yes\nb.wav,no\"\n"), HasSubstr("check its quotes"));
  EXPECT_THAT(verdict("path,class\na.wav,yes\n"), HasSubstr("no `label` column"));
  EXPECT_THAT(verdict("file,label\na.wav,1\n"), HasSubstr("no `path` column"));
  EXPECT_THAT(verdict("path,label\n"), HasSubstr("no examples"));
  std::string crowded = "path,label\n";
  for (int i = 0; i <= limits::kClasses; ++i) crowded += fmt::format("{0}.wav,{0}\n", i);
  EXPECT_THAT(verdict(crowded), HasSubstr("limit of 2000 classes"));
}

TEST(LongTable, RowsAreSortedIntoExamples) {
  const Scratch scratch;
  for (const std::string_view text : {
           "id,label,x\n1,up,1\n1,up,2\n1,up,3\n2,up,4\n2,up,5\n3,down,6\n3,down,7\n",
           "X;ID;Label\n1;1;up\n4;2;up\n2;1;up\n6;3;down\n5;2;up\n3;1;up\n7;3;down\n",
           "id,label,x\n1,up,1\n,,2\n,,3\n2,up,4\n,,5\n3,down,6\n3,,7\n",
           "trial,label,x\n1,up,1\n1,up,2\n1,up,3\n2,up,4\n2,up,5\n1,down,6\n1,down,7\n",
           "time,label,x\n0,up,1\n1,up,2\n2,up,3\n0,up,4\n1,up,5\n2,down,6\n3,down,7\n",
       }) {
    SCOPED_TRACE(text);
    const auto examples = read_dataset(scratch.write("all.csv", text)).examples;
    ASSERT_THAT(listed(examples, scratch),
                ElementsAre("all.csv#1|up|", "all.csv#2|up|", "all.csv#3|down|"));
    EXPECT_EQ(values_of(examples[0]), matrix_of({{1}, {2}, {3}}));
    EXPECT_EQ(values_of(examples[2]), matrix_of({{6}, {7}}));
  }
}

TEST(LongTable, IdsMayStartAgainWithEachLabelAndGroup) {
  const Scratch scratch;
  const auto path = scratch.write(
      "all.csv", "id,label,group,x\n1,a,p,1\n1,a,p,2\n1,b,p,3\n1,b,p,4\n1,a,q,5\n1,a,q,6\n");
  EXPECT_THAT(listed(read_dataset(path).examples, scratch),
              ElementsAre("all.csv#1|a|p", "all.csv#1|b|p", "all.csv#1|a|q"));
}

TEST(LongTable, AFaultSpoilsOnlyItsOwnExample) {
  const Scratch scratch;
  const auto examples =
      walked({scratch.write("all.csv", "id,label,x\nk,a,1\nk,a,oops\nm,b,3\nm,b,4\nm,B,5\n")});
  ASSERT_EQ(examples.size(), 3);
  EXPECT_THAT(refusal([&] { examples[0].load(); }), HasSubstr("line 3: \"oops\""));
  EXPECT_EQ(values_of(examples[1]), matrix_of({{3}, {4}}));
  EXPECT_THAT(refusal([&] { examples[2].load(); }), HasSubstr("line 6: this row alone"));
}

TEST(TsFile, HoldsExamplesOfAnyLength) {
  const Scratch scratch;
  const auto path = scratch.write(
      "a.ts",
      "# About\r\n@problemName A\r\n@timeStamps false\r\n@classLabel true Up 2.0\r\n@DATA\r\n"
      "1,?,3:4,5,6:Up\r\n\r\n7,8,NaN:9,1e1,NaN:2.0\r\n");
  const auto examples = read_dataset(path).examples;
  ASSERT_THAT(listed(examples, scratch), ElementsAre("a.ts#1|Up|", "a.ts#2|2.0|"));
  EXPECT_EQ(values_of(examples[0]), matrix_of({{1, 4}, {2, 5}, {3, 6}}));
  EXPECT_EQ(values_of(examples[1]), matrix_of({{7, 9}, {8, 10}}));
}

TEST(TsFile, MayHaveTimeStampsAndNoLabels) {
  const auto series = decoded<Series>(
      "@timeStamps true\n@classLabel false\n@data\n"
      "(2007-01-01 00:00:00,1),(2007-01-01 00:00:02,2):(2007-01-01 00:00:00,3),(2007-01-01 "
      "00:00:02,4)\n");
  EXPECT_EQ(series.values, matrix_of({{1, 3}, {2, 4}}));
  EXPECT_EQ(series.rate, 0.5);
}

TEST(TsFile, FaultsAreRefusedWithTheirLine) {
  EXPECT_THAT(refusal_of("@classLabel true a\n@data\n1,x,3:a\n"), HasSubstr("line 3: \"x\""));
  EXPECT_THAT(refusal_of("@classLabel true a\n@data\n1,2,3\n"), HasSubstr("line 3: has no label"));
  EXPECT_THAT(refusal_of("@classLabel true a\n1,2,3:a\n"), HasSubstr("line 2: expected a tag"));
  EXPECT_THAT(refusal_of("@relation a\n@data\n1,2,a\n"), HasSubstr("ARFF"));
}

TEST(InputReader, KeepsOrderAndGivesEveryFaultItsRow) {
  const Scratch scratch;
  const auto list = scratch.write("in/list.csv", "path\nz, y.wav\n\xE9.wav\nb.csv\n");
  scratch.write("in/b.csv", "x\n1\n2\n");
  scratch.write("in/a/two.csv", "id,x\np,1\np,2\nq,3\nq,4\n");
  scratch.write("in/c.csv", "nothing here");
  scratch.write("void/.DS_Store");
  const auto examples =
      walked({scratch.path() / "gone.csv", scratch.path() / "in", list, scratch.path() / "void"});
  ASSERT_THAT(
      listed(examples, scratch),
      ElementsAre("gone.csv||", "in/a/two.csv#p||", "in/a/two.csv#q||", "in/b.csv||", "in/c.csv||",
                  "in/z, y.wav||", "in/list.csv#3||", "in/b.csv||", "void||"));
  for (const int i : {0, 4, 5, 6, 8}) EXPECT_THROW(examples[i].load(), Error) << i;
  for (const int i : {1, 2, 3, 7}) EXPECT_EQ(values_of(examples[i]).rows(), 2) << i;
}

}  // namespace
}  // namespace hymm::testing
