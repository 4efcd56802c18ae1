package dev.samerows.comparators;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samerows.Environment;
import dev.samerows.Instance;
import dev.samerows.Outcome;
import dev.samerows.Verdict;
import dev.samerows.compare.ResultComparator;
import dev.samerows.judge.Judge;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExactComparatorsTest {
  private static final int MEMBERS = 3;
  private static final List<String> CELLS =
      List.of(
          "NULL",
          "NULL",
          "1",
          "1.0",
          "0",
          "-0.0",
          "'1'",
          "x'31'",
          "''",
          "9007199254740993",
          "9007199254740992.0");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "set,false",
    "bag,false",
    "ordered,false",
    "tagged-set,true",
    "bag,true",
    "ordered,true"
  })
  void equalsANaiveComparisonOfBoxedRows(String name, boolean informativeOnly) throws Exception {
    ResultComparator rule = ResultComparators.named(name);
    Environment members = members();
    Random random = new Random(41);
    Map<Outcome, Integer> seen = new EnumMap<>(Outcome.class);
    try (Judge judge =
            Judge.builder(informativeOnly ? ResultComparators.informative(rule) : rule).build();
        Connection boxed = DriverManager.getConnection("jdbc:sqlite::memory:")) {
      for (int i = 0; i < 500; i++) {
        int width = 1 + random.nextInt(2);
        List<String> rows = new ArrayList<>();
        random
            .ints(random.nextInt(i % 4 == 0 ? 40 : 4))
            .forEach(unused -> rows.add(row(random, width)));
        String gold = query(rows, width, width);
        disturb(rows, random, width);
        String candidate = query(rows, width, random.nextInt(12) == 0 ? 3 - width : width);

        Outcome expected = naive(boxed, name, informativeOnly, gold, candidate);
        seen.merge(expected, 1, Integer::sum);
        assertThat(judge.compare(members, gold, candidate + " AND 1").outcome())
            .as("%s%n%s", gold, candidate)
            .isEqualTo(expected);
        assertThat(judge.fingerprint(members, gold).equals(judge.fingerprint(members, candidate)))
            .isEqualTo(naive(boxed, name, false, gold, candidate) == Outcome.MATCH);
      }
    }
    assertThat(seen.get(Outcome.MATCH)).isGreaterThan(50);
    assertThat(seen.get(Outcome.MISMATCH)).isGreaterThan(50);
  }

  @Test
  void underTheInformativeRuleOnlyTheOriginalMustRunTheGold() throws IOException {
    String failsOn = "SELECT abs(-9223372036854775807 - (n = %s)) FROM member";
    String candidate = "SELECT 9223372036854775807";
    Environment members = members();
    try (Judge tagged = Judge.builder(ResultComparators.taggedSet()).build();
        Judge set = Judge.builder(ResultComparators.set()).build()) {
      assertThat(tagged.compare(members, failsOn.formatted(1), candidate))
          .isEqualTo(Verdict.match());
      assertThat(tagged.compare(members, failsOn.formatted(0), candidate).outcome())
          .isEqualTo(Outcome.GOLD_FAILED);
      assertThat(set.compare(members, failsOn.formatted(1), candidate).outcome())
          .isEqualTo(Outcome.GOLD_FAILED);
    }
  }

  @Test
  void aForeignRowOrAWrongWidthEndsAnEndlessCandidate() throws IOException {
    String endless =
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT %s FROM n";
    for (String name : List.of("set", "bag", "ordered")) {
      try (Judge judge = Judge.builder(ResultComparators.named(name)).build()) {
        assertThat(
                judge.compare(
                    members(),
                    "SELECT 1",
                    List.of(endless.formatted("i"), endless.formatted("1, max(i)"))))
            .map(Verdict::outcome)
            .containsOnly(Outcome.MISMATCH);
      }
    }
  }

  private Environment members() throws IOException {
    Instance[] members = new Instance[MEMBERS];
    for (int n = 0; n < MEMBERS; n++) {
      members[n] =
          Instance.of(
              Files.writeString(
                  folder.resolve(n + ".sql"), "CREATE TABLE member AS SELECT " + n + " AS n"));
    }
    return Environment.of(members[0], members[1], members[2]);
  }

  /** A row starts with the number of the member that has it. */
  private static String row(Random random, int width) {
    return random
        .ints(width, 0, CELLS.size())
        .mapToObj(CELLS::get)
        .collect(Collectors.joining(", ", "(" + random.nextInt(MEMBERS) + ", ", ")"));
  }

  private static String query(List<String> rows, int width, int selected) {
    String table =
        "(9"
            + ", 0".repeat(width)
            + ")"
            + rows.stream().map(row -> ", " + row).collect(Collectors.joining());
    String columns = selected == 1 ? "column2" : "column2, column" + (width + 1);
    return "SELECT "
        + columns
        + " FROM (VALUES "
        + table
        + ") WHERE column1 = (SELECT n FROM member)";
  }

  private static void disturb(List<String> rows, Random random, int width) {
    int at = rows.isEmpty() ? -1 : random.nextInt(rows.size());
    switch (at < 0 ? random.nextInt(2) : random.nextInt(6)) {
      case 0 -> rows.replaceAll(row -> row.replace(" 1.0", " 1"));
      case 1 -> rows.add(row(random, width));
      case 2 -> rows.add(rows.get(at));
      case 3 -> rows.remove(at);
      case 4 -> rows.set(at, rows.get(0));
      default -> Collections.shuffle(rows, random);
    }
  }

  private static Outcome naive(
      Connection boxed, String name, boolean informativeOnly, String gold, String candidate)
      throws SQLException {
    Outcome outcome = Outcome.UNDECIDED;
    for (int member = 0; member < MEMBERS; member++) {
      List<List<Object>> expected = fetch(boxed, gold, member);
      if (informativeOnly
          && expected.stream().flatMap(List::stream).allMatch(cell -> cell == null)) {
        continue;
      }
      if (!shape(name, expected).equals(shape(name, fetch(boxed, candidate, member)))) {
        return Outcome.MISMATCH;
      }
      outcome = Outcome.MATCH;
    }
    return outcome;
  }

  private static Object shape(String name, List<List<Object>> rows) {
    return switch (name) {
      case "ordered" -> rows;
      case "bag" ->
          rows.stream().collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
      default -> new HashSet<>(rows);
    };
  }

  private static List<List<Object>> fetch(Connection boxed, String sql, int member)
      throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    try (Statement statement = boxed.createStatement();
        ResultSet result =
            statement.executeQuery("WITH member(n) AS (SELECT " + member + ") " + sql)) {
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(comparable(result.getObject(column)));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  private static Object comparable(Object cell) {
    if (cell instanceof Number number) {
      return cell instanceof Double real
          ? new BigDecimal(real).stripTrailingZeros()
          : BigDecimal.valueOf(number.longValue()).stripTrailingZeros();
    }
    return cell instanceof byte[] blob ? List.of(HexFormat.of().formatHex(blob)) : cell;
  }
}
