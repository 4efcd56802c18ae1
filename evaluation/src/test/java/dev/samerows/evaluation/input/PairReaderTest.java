package dev.samerows.evaluation.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samerows.evaluation.InputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the inputs here, a backquote stands for a double quote. */
class PairReaderTest {
  private static final String GOOD = "{`db`:`d`,`gold`:`g`,`candidate`:`c`}\n";
  private static final String HEADER = "db,gold,candidate\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{`id`:7,`db`:`d`,`gold`:`a, b`,`candidate`:`c`,`sql`:`other`,`score`:NaN}",
        "\n\n[{`question_id`:7,`db_id`:`d`,`SQL`:`a, b`,`pred_sql`:[`c`]},]\n",
        "{\n `id`: 7,\n `db_id`: `d`, `sql`: {}, `query`: `a, b`,\n `predictions`: [`c`]\n}",
        "{`id`:7,`_id`:1,`db`:`d`,`golds`:[`a, b`],`candidate`:null,`candidates`:[`c`]}",
        "id,db,gold,candidate\r\n7,d,`a, b`,c\r\n,,,\r\n\r\n",
        "db, id, gold, candidate\nd, 7, `a, b`, `c`\n",
        "sep=;\nResults;;;\n\nID;Database;Gold SQL;predictedSql;\n7; d ;a, b;c\n",
        "\tid\tdb_id\tquery\tpred\n0\t7\td\ta, b\tc",
        "id,db,query,gold_sql,candidates\n7,d,why?,`a, b`,`[``c``]`\nid,db,query,gold_sql,candidates"
      })
  void everyFormatReadsAlike(String text) {
    assertThat(all(reader(text))).containsExactly("7 d [a, b] [c]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.50",
        "-0",
        "1e400",
        "123456789012345678901234567890",
        "`é\\n`",
        "`\\uD800`",
        "null",
        "[1,{`a`:true}]"
      })
  void idIsEchoed(String id) {
    assertThat(reader("{`id`:" + id + "," + GOOD.substring(1)).next().idJson())
        .isEqualTo(id.replace('`', '"'));
  }

  @Test
  void idDefaultsToThePlaceAndKeepsItsZeros() {
    assertThat(all(reader(GOOD + "\n" + GOOD))).containsExactly("0 d [g] [c]", "1 d [g] [c]");
    assertThat(reader("id," + HEADER + "007,d,g,c").next().idJson()).isEqualTo("\"007\"");
  }

  @Test
  void nullCandidateIsEmpty() {
    assertThat(reader("{`db`:`d`,`gold`:`g`,`candidates`:[null,NaN,`c`]}").next().candidates())
        .containsExactly("", "", "c");
  }

  @Test
  void emptyInputHasNoPairs() {
    assertThat(reader("").next()).isNull();
    assertThat(reader(" \r\n").next()).isNull();
    assertThat(reader("[]").next()).isNull();
    assertThat(reader(HEADER).next()).isNull();
  }

  static Stream<Arguments> faults() {
    String csv = HEADER + "d,`g\ng`,c\n";
    return Stream.of(
        Arguments.of("\r\n" + GOOD + "{`db`:`d`\n" + GOOD, "in:3: invalid JSON at line 4"),
        Arguments.of(GOOD + "{`db`:`d", "in:2: invalid JSON at column 9: the input ends"),
        Arguments.of("[" + GOOD, "in:2: invalid JSON"),
        Arguments.of(GOOD + "3\n", "in:2: expected a JSON object, not a number"),
        Arguments.of(
            GOOD + "{`db`:`d`,`gold`:`g`}",
            "in:2: no field `candidate`; the fields are [db, gold]"),
        Arguments.of(
            GOOD + GOOD.replace("`g`", "null"), "in:2: `gold` must hold SQL as text, not null"),
        Arguments.of(GOOD + GOOD.replace("`g`", "[]"), "in:2: `gold` is an empty list"),
        Arguments.of(
            GOOD + GOOD.replace("`c`", "1"),
            "in:2: `candidate` must hold SQL as text, not a number"),
        Arguments.of(
            GOOD + GOOD.replace("`gold`", "`SQL`:`a`,`query`"),
            "in:2: both `SQL` and `query` could be the gold"),
        Arguments.of(
            GOOD + GOOD.replace("`gold`", "`gold`:`a`,`gold`"), "the field `gold` stands twice"),
        Arguments.of(GOOD + GOOD.replace("candidate`:`c", "candidates`:`['c']"), "json.dumps"),
        Arguments.of(csv + "d,a, b,c\n", "in:4: the row has 4 cells and the header 3"),
        Arguments.of(csv + "d,g\n", "in:4: the row has 2 cells"),
        Arguments.of(csv + "d,g,`c\nd,g,c\n", "in:4: a quote is opened and never closed"),
        Arguments.of(csv + "\nd,g,`c `x` c`\n", "in:5: text follows a closing quote"),
        Arguments.of(csv + ",g,c\n", "in:4: `db` is empty"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void faultIsNamedAfterThePairBeforeIt(String text, String message) {
    PairReader reader = reader(text);
    assertThat(reader.next().candidates()).containsExactly("c");
    assertThatThrownBy(reader::next)
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message.replace('`', '"'));
  }

  @Test
  void tableNeedsAClearHeader() {
    assertThatThrownBy(reader("\na,b,c\n1,2,3")::next)
        .hasMessageStartingWith("in:2: neither a JSON object nor a table");
    assertThatThrownBy(reader("gold," + HEADER + "a,d,g,c")::next)
        .hasMessage("in:1: the column \"gold\" stands twice");
  }

  @ParameterizedTest
  @ValueSource(strings = {GOOD + "{`gold`:`", HEADER + "d,g,`"})
  void endlessRecordIsRefused(String start) {
    InputStream endless =
        new InputStream() {
          @Override
          public int read() {
            return 'x';
          }

          @Override
          public int read(byte[] into, int offset, int length) {
            Arrays.fill(into, offset, offset + length, (byte) 'x');
            return length;
          }
        };
    PairReader reader = PairReader.of(new SequenceInputStream(bytes(start), endless), "in");
    assertThatThrownBy(() -> all(reader)).hasMessageStartingWith("in:2: longer than the limit");
  }

  @Test
  void parquetReadsLikeJson() throws SQLException, IOException {
    Path written = folder.resolve("a.parquet");
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      statement.execute(
          "COPY (SELECT i AS question_id, 'd' AS db_id, encode('a ''é''') AS \"SQL\", ['c', NULL] AS preds,"
              + " '\\xFF'::BLOB AS image FROM range(3000) t(i)) TO '"
              + written
              + "'");
    }
    Path file =
        Files.copy(written, Files.createDirectory(folder.resolve("db=x")).resolve("it's [1]*"));
    assertThat(all(PairReader.open(file))).hasSize(3000).endsWith("2999 d [a 'é'] [c, ]");

    byte[] bytes = Files.readAllBytes(file);
    assertThatThrownBy(PairReader.of(new ByteArrayInputStream(bytes), "in")::next)
        .hasMessageContaining("Parquet");
    Files.write(file, Arrays.copyOf(bytes, 100));
    assertThatThrownBy(() -> PairReader.open(file))
        .hasMessageContaining("cannot be read as Parquet");
  }

  private static InputStream bytes(String text) {
    return new ByteArrayInputStream(text.replace('`', '"').getBytes(UTF_8));
  }

  private static PairReader reader(String text) {
    return PairReader.of(bytes(text), "in");
  }

  private static List<String> all(PairReader reader) {
    try (reader) {
      List<String> pairs = new ArrayList<>();
      for (Pair p = reader.next(); p != null; p = reader.next()) {
        pairs.add(p.idJson() + " " + p.database() + " " + p.golds() + " " + p.candidates());
      }
      return pairs;
    }
  }
}
