#include <fmt/core.h>

#include <cmath>

#include "io/clock.h"
#include "io/file.h"
#include "scratch.h"
#include "support/matrices.h"

namespace hymm::testing {
namespace {

using namespace std::string_view_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const Matrix& usual_values() {
  static const Matrix kValues = matrix_of({{0.5, -1}, {1.25, 2}, {-0.75, 1000.5}, {2, 0}, {1, 3}});
  return kValues;
}

/// A line for each number from 0 to `rows` - 1.
template <class Line>
std::string lines_of(int rows, Line line) {
  std::string text;
  for (int i = 0; i < rows; ++i) text += line(i) + "\n";
  return text;
}

std::vector<float> flat_values(std::string_view text) {
  const auto series = decoded<Series>(text);
  return {series.values.values().begin(), series.values.values().end()};
}

TEST(Series, EveryDialectGivesTheSameTable) {
  for (const std::string_view text : {
           "x,y\n0.5,-1\n1.25,2\n-0.75,1000.5\n2,0\n1,3",
           "\xEF\xBB\xBFX, Y\r\n0.5, -1\r\n\r\n1.25, 2\r\n,\r\n-0.75, 1000.5\r\n2, 0\r\n1, "
           "3\r\n\r\n",
           "x,y\r0.5,-1\r1.25,2\r-0.75,1000.5\r2,0\r1,3\r",
           "x;y\n0,5;-1\n1,25;2\n-0,75;1.000,5\n2;0\n1;3\n",
           "sep=;\nx;y;\n0.5;-1;\n1.25;2;\n-0.75;1000.5;\n2;0;\n1;3;\n",
           "x\ty\n0,5\t-1\n1,25\t2\n-0,75\t1 000,5\n2\t0\n1\t3\n",
           "x|y\n.5|-1.\n+1.25|2\n\u22120.75|1.0005E+03\n2|0\n1|3\n",
           "  x     y\n  0.5  -1\n 1.25   2\n-0.75 1000.5\n 2 0\n 1 3\n",
           "\"x\",\"y\"\n\"0,5\",\"-1\"\n\"1,25\",2\n\"-0,75\",\"1000,5\"\n2,0\n1,3\n",
           "x,y\n0.5,-1\n1.25,2\n-0.75,\"1,000.5\"\n2,0\n1,3\n",
           "x,y\n۰٫۵,-۱\n١٫٢٥,٢\n-۰٫۷۵,۱٬۰۰۰٫۵\n۲,۰\n۱,۳\n",
           "Trial 7, left "
           "hand,\nRate,100\n2024-03-01\n\nx,y\n0.5,-1\n1.25,2\n-0.75,1000.5\n2,0\n1,3\n",
           "x,y\n(m/s2),(m/s2)\n0.5,-1\n1.25,2\n-0.75,1000.5\n2,0\n1,3\n",
           "# made by savetxt\n# x y\n0.5 -1\n1.25 2\n# pause\n-0.75 1000.5\n2 0\n1 3\n",
           "x,y\n0.5,-1\n1.25,2\n\xEF\xBB\xBFx,y\n-0.75,1000.5\n2,0\n1,3\n",
           ",x,y\n0,0.5,-1\n1,1.25,2\n2,-0.75,1000.5\n3,2,0\n4,1,3\n",
           "\"x\",\"y\"\n\"1\",0.5,-1\n\"2\",1.25,2\n\"3\",-0.75,1000.5\n\"4\",2,0\n\"5\",1,3\n",
           "x,Frame,y,device\n0.5,7,-1,a\n1.25,8,2,a\n-0.75,9,1000.5,a\n2,10,0,a\n1,11,3,a\n",
           "id,x,y,subject\n1,0.5,-1,4\n2,1.25,2,4\n3,-0.75,1000.5,4\n4,2,0,4\n5,1,3,4\n",
           "time,x,y\n4,1,3\n3,2,0\n2,-0.75,1000.5\n1,1.25,2\n0,0.5,-1\n",
       }) {
    SCOPED_TRACE(text);
    const auto series = decoded<Series>(text);
    EXPECT_TRUE(near(series.values, usual_values(), 0));
    EXPECT_THAT(series.channels, ElementsAre("x", "y"));
  }
}

TEST(Series, NeedsNoHeader) {
  for (const std::string_view text : {
           "0.5,-1\n1.25,2\n-0.75,1000.5\n2,0\n1,3\n",
           "My recording\n0,5;-1\n1,25;2\n-0,75;1000,5\n2;0\n1;3\n",
           "0,1\n0.5,-1\n1.25,2\n-0.75,1000.5\n2,0\n1,3\n",
           ",0,1\n0,0.5,-1\n1,1.25,2\n2,-0.75,1000.5\n3,2,0\n4,1,3\n",
           "1,0.5,-1\n2,1.25,2\n3,-0.75,1000.5\n4,2,0\n5,1,3\n",
           "0,0.5,-1\n0.02,1.25,2\n0.04,-0.75,1000.5\n0.06,2,0\n0.08,1,3\n",
           "0:01.0,0.5,-1\n0:01.5,1.25,2\n0:02.0,-0.75,1000.5\n0:02.5,2,0\n0:03.0,1,3\n",
       }) {
    SCOPED_TRACE(text);
    const auto series = decoded<Series>(text);
    EXPECT_TRUE(near(series.values, usual_values(), 0));
    EXPECT_TRUE(series.channels.empty());
  }
}

TEST(Series, IsReadAsUtf16AndRefusedInOtherEncodings) {
  EXPECT_THAT(decoded<Series>("\xFF\xFE\xE9\0\t\0y\0\r\0\n\0001\0\t\0002\0"sv).channels,
              ElementsAre("é", "y"));
  EXPECT_THAT(refusal_of("\xE9,y\n1,2\n"), HasSubstr("not UTF-8"));
}

TEST(Series, OneColumnWithDecimalCommasIsNotTwo) {
  EXPECT_THAT(flat_values("z\n-11,25\n3,5\n"), ElementsAre(-11.25, 3.5));
  EXPECT_THAT(flat_values("11,25\n3\n3,5\n"), ElementsAre(11.25, 3, 3.5));
  EXPECT_THAT(flat_values("x,y\n11,25\n3,5\n"), ElementsAre(11, 25, 3, 5));
  EXPECT_THAT(flat_values("11,25\n3,5\n"), ElementsAre(11, 25, 3, 5));
}

TEST(Series, WhatIsAmbiguousIsRefusedWithItsCause) {
  EXPECT_THAT(refusal_of("Pen data\n11,25\n3,5\n"), HasSubstr("decimal comma, or two"));
  EXPECT_THAT(refusal_of("x\ty\n3,319\t54\n"), HasSubstr("line 2: \"3,319\" in column 1 may have"));
  EXPECT_THAT(refusal_of("x;y\n3.319;54\n"), HasSubstr("thousands separator"));
  EXPECT_THAT(refusal_of("x;y\n0,5;1\n0.5;2\n"),
              HasSubstr("line 3: \"0.5\" in column 1 has another"));
}

TEST(Series, AFaultyRowIsReportedAndNeverTakenForATitle) {
  EXPECT_THAT(refusal_of("x,y\n1,oops\n3,4\n5,6\n"), HasSubstr("line 2: \"oops\" in column 2"));
  EXPECT_THAT(refusal_of("1,oops\n3,4\n5,6\n"), HasSubstr("line 1: \"oops\""));
  EXPECT_THAT(refusal_of("#DIV/0!,2\n3,4\n5,6\n"), HasSubstr("line 1: \"#DIV/0!\""));
  EXPECT_THAT(refusal_of("x,y\n1.5,2 g\n3.5,4 g\n"), HasSubstr("line 2: \"2 g\""));
  EXPECT_THAT(refusal_of("x\ninf\n3\n"), HasSubstr("line 2: \"inf\""));
  EXPECT_THAT(refusal_of("x,y\n1,2\n3\n5,6\n"), HasSubstr("line 3: has 1 cells"));
  EXPECT_THAT(refusal_of("x,y\r\n1,2\r\n\r\n3,4,9\r\n5,6\r\n"), HasSubstr("line 4: has 3 cells"));
  EXPECT_THAT(refusal_of("x,y\n1,2\n\"3,4\n5,6\n"), HasSubstr("line 3: a quote is never closed"));
  EXPECT_THAT(refusal_of("x,y\n"), HasSubstr("no rows"));
  EXPECT_THAT(refusal_of("a.wav,1\nb.wav,2\n"), HasSubstr("path,label"));
  EXPECT_THAT(refusal_of("PK\x03\x04"), HasSubstr("save the sheet as CSV"));
}

TEST(Series, MeasurementsWithTheNamesOfOtherThingsStayChannels) {
  EXPECT_THAT(decoded<Series>("BMI,t,n,time_of_flight,index_x,down\n1,21,3,9,1,true\n2,20,1,7,4,"
                              "FALSE\n3,22,4,8,6,true\n")
                  .channels,
              ElementsAre("bmi", "t", "n", "time_of_flight", "index_x", "down"));
}

TEST(Series, TimeGivesTheRateAndIsNoChannel) {
  const auto rate_of = [](std::string_view name, auto stamp) {
    const auto row = [&](int i) { return fmt::format("{},{}", i % 3, stamp(i)); };
    const auto series =
        decoded<Series>(fmt::format("x,{}\n{}", name, lines_of(30, row)), {.rate = 7});
    EXPECT_EQ(series.values.rows(), 30) << name;
    EXPECT_THAT(series.channels, ElementsAre("x"));
    return series.rate;
  };
  EXPECT_NEAR(rate_of("Time", [](int i) { return i * 0.02; }), 50, 1e-6);
  EXPECT_NEAR(rate_of("t", [](int i) { return 5'000 + i * 20; }), 50, 1e-6);
  EXPECT_NEAR(rate_of("Time (s)", [](int i) { return i * 20; }), 0.05, 1e-6);
  EXPECT_NEAR(rate_of("elapsedMicros", [](int i) { return i * 500; }), 2'000, 1e-6);
  EXPECT_NEAR(rate_of("timestamp", [](int i) { return 1'700'000'000'000 + i; }), 1'000, 1e-6);
  EXPECT_NEAR(
      rate_of("timestamp", [](int i) { return 1'700'000'000'000'000'000 + i * 20'000'000LL; }), 50,
      1e-2);
  EXPECT_NEAR(rate_of("time", [](int i) { return fmt::format("{:.2f}", i / 30.0); }), 30, 0.2);
  EXPECT_NEAR(
      rate_of("when", [](int i) { return fmt::format("2024-03-01T10:00:00.{:03}Z", i * 20); }), 50,
      1e-2);
  EXPECT_EQ(rate_of("time", [](int i) { return i; }), 7);
  EXPECT_GT(rate_of("time", [](int i) { return 1'700'000'000 + i / 6; }), 5);  // a coarse clock
}

TEST(Clock, ReadsDatesAsPosixCountsThem) {
  constexpr double kMoment = 1'711'116'000.25;  // date -ud '2024-03-22 14:00' +%s
  for (const std::string_view text :
       {"2024-03-22T14:00:00.25Z", "2024/03/22 14:00:00,250", "22.03.2024 14:00:00.25",
        "3/22/2024, 2:00:00.25 PM", "2024-03-22T17:30:00.25+03:30",
        "2024-03-22 09:00:00.25 -0500"}) {
    EXPECT_EQ(io::parse_clock(text), kMoment) << text;
  }
  for (const std::string_view text : {"2024-02-30", "12", "1:99", "10:00 sharp"}) {
    EXPECT_EQ(io::parse_clock(text), std::nullopt) << text;
  }
}

/// Of sin(t), at 100 Hz give or take 30 %, with one row lost.
std::string jittered_table() {
  return "time,x\n" + lines_of(300, [](int i) {
           const double time = 0.01 * (i + (i > 150) + 0.3 * std::sin(i * i));
           return fmt::format("{},{}", time, std::sin(time));
         });
}

TEST(Series, UnevenStepsAreResampled) {
  const auto series = decoded<Series>(jittered_table());
  EXPECT_NEAR(series.rate, 100, 2);
  EXPECT_NEAR(series.values.rows() / series.rate, 3, 0.02);
  for (int i = 0; i < series.values.rows(); ++i) {
    ASSERT_NEAR(series.values(i, 0), std::sin(i / series.rate), 1e-4) << i;
  }
}

TEST(Series, ALongPauseIsLeftOut) {
  EXPECT_THAT(flat_values("time,x\n0,1\n0.1,2\n0.2,3\n900,4\n900.1,5\n"),
              ElementsAre(1, 2, 3, 4, 5));
}

TEST(Series, TimeMayStumbleButNotRunBack) {
  const auto table = [](auto time_of) {
    return "time,x\n" + lines_of(24, [&](int i) { return fmt::format("{0},{0}", time_of(i)); });
  };
  EXPECT_EQ(flat_values(table([](int i) { return i ^ (i / 2 == 5); })),
            flat_values(table([](int i) { return i; })));
  EXPECT_THAT(refusal_of(table([](int i) { return i % 12; })),
              HasSubstr("line 14: time runs backwards"));
}

TEST(Series, ShortGapsAreBridged) {
  EXPECT_THAT(flat_values("x,y\nNaN,0\n1,\n,n/a\n?,6\n4,null\nnan,nan\n"),
              ElementsAre(1, 0, 1, 2, 2, 4, 3, 6, 4, 6));
  EXPECT_THAT(flat_values("time,x\n0,0\n1,1\n,9\n3,3\n4,4\n"), ElementsAre(0, 1, 2, 3, 4));
}

TEST(Series, ALongGapIsRefusedWithItsLine) {
  const auto gap = [](int rows, const char* row) {
    return "x,y\n1,1\n2,2\n" + lines_of(rows, [&](int) { return std::string(row); }) + "3,3\n";
  };
  EXPECT_EQ(decoded<Series>(gap(10, "5,")).values.rows(), 13);
  EXPECT_THAT(refusal_of(gap(11, "5,")), HasSubstr("line 4: a gap of more than 10 steps"));
  EXPECT_THAT(refusal_of(gap(11, "NaN,NaN")), HasSubstr("line 4: a gap of more than 10 steps"));
}

TEST(Series, TooManyChannelsAreRefused) {
  std::string row = "7";
  for (int c = 0; c < 5'000; ++c) row += ",7";
  EXPECT_THAT(refusal_of(row + "\n" + row), HasSubstr("limit of 1024 channels"));
}

TEST(SeriesReader, GivesWhatTheWholeFileGives) {
  const Scratch scratch;
  const std::string text = "Log\nx;y\n" + lines_of(20'000, [](int i) {
                             return i % 7 == 3 ? fmt::format("{};", i % 11)
                                               : fmt::format("{};{},5", i % 7 == 4 ? "" : "1", i);
                           });
  SeriesReader reader(scratch.write("log.csv", text), {.rate = 4});
  EXPECT_THAT(reader.channels(), ElementsAre("x", "y"));
  std::vector<float> values;
  while (const auto step = reader.next()) {
    ASSERT_EQ(step->time * 4 * 2, values.size());
    values.insert(values.end(), step->values.begin(), step->values.end());
  }
  EXPECT_EQ(values, flat_values(text));
}

TEST(SeriesReader, ResamplesAndKeepsTheClock) {
  const Scratch scratch;
  SeriesReader reader(
      scratch.write("log.csv", jittered_table() + fmt::format("60,{}\n", std::sin(60))));
  EXPECT_NEAR(reader.rate(), 100, 3);
  double time = 0;
  while (const auto step = reader.next()) {
    time = step->time;
    ASSERT_NEAR(step->values[0], std::sin(time), 1e-4);
  }
  EXPECT_NEAR(time, 60, 1e-9);
}

TEST(SeriesReader, PassesOnWhatAPipeHoldsWithoutWaitingForMore) {
  int ends[2];
  ASSERT_EQ(::pipe(ends), 0);
  const io::Descriptor read_end(ends[0]);
  const io::Descriptor write_end(ends[1]);
  io::write_all(ends[1],
                "x,y\r\n" + lines_of(70, [](int i) { return fmt::format("{},0.5\r", i % 9); }));
  SeriesReader reader("/dev/fd/" + std::to_string(ends[0]));
  for (int i = 0; i < 70; ++i) ASSERT_EQ(reader.next().value().values[0], i % 9);
}

}  // namespace
}  // namespace hymm::testing
