package dev.samerows.evaluation.labelling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samerows.Limits;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.evaluation.input.Label;
import dev.samerows.evaluation.input.LabelledPair;
import dev.samerows.evaluation.internal.benchmark.Shop;
import dev.samerows.judge.Judge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LabellerTest {
  private static final String GOLD = "SELECT name FROM item WHERE price > 20";
  private static final String NO_ROWS = "SELECT name FROM item WHERE price > 900";
  private static final String OPEN = "SELECT name FROM item WHERE NOT price <= 20";

  @TempDir Path folder;

  @BeforeEach
  void writeShop() throws IOException {
    Files.writeString(
        folder.resolve("shop.sql"),
        """
        CREATE TABLE item(id INTEGER PRIMARY KEY, name TEXT, price INTEGER, colour TEXT);
        CREATE TABLE staff(id INTEGER PRIMARY KEY);
        CREATE VIEW dear AS SELECT name FROM item WHERE 20 < price;
        INSERT INTO item VALUES (1, 'fern', 10, 'a'), (2, 'palm', 30, 'b'), (3, 'oak', 45, 'c');
        """);
  }

  @Test
  void cheapestEvidenceDecides() throws Exception {
    Examination examination =
        examine(
            200,
            pair("same", GOLD, "select i.name AS n from item i where i.price > 20;"),
            pair("broken", GOLD, "SELECT nome FROM item"),
            pair("differs", GOLD, "SELECT name FROM item").withLabel(Label.EQUIVALENT),
            pair("lucky", GOLD, "SELECT name FROM item WHERE price >= 20"),
            pair("copy", GOLD, "SELECT i.name FROM item i WHERE i.price >= 20"),
            pair("open", GOLD, OPEN),
            pair("known", GOLD, "SELECT name FROM dear").withLabel(Label.EQUIVALENT),
            pair("bad gold", "SELECT nome FROM item", GOLD));
    List<LabelledPair> pairs = examination.decide(Votes.inMemory(), List.of()).pairs();
    assertThat(pairs)
        .map(LabellerTest::story)
        .containsExactly(
            "equivalent identical",
            "spurious invalid",
            "spurious original",
            "spurious witness",
            "spurious witness",
            "none pending",
            "equivalent given",
            "none gold_failed");
    assertThat(pairs.get(2).column("replaced_label")).contains("equivalent");
    assertThat(pairs.subList(3, 5).toString()).contains("label_from", "table item");
    assertThat(examination.packets()).map(Packet::id).containsExactlyInAnyOrder("open", "known");

    Examination again = examine(0, pairs.toArray(LabelledPair[]::new));
    assertThat(again.packets()).hasSize(2);
    assertThat(again.decide(Votes.inMemory(), List.of()).pairs()).hasToString(pairs.toString());
  }

  @Test
  void differenceWhereTheGoldIsUninformativeDoesNotCount() throws Exception {
    assertThat(examine(0, pair("a", NO_ROWS, "SELECT name FROM item")).packets()).hasSize(1);
    assertThat(examine(0, pair("a", "SELECT NULL", "SELECT 1")).packets()).hasSize(1);
  }

  @Test
  void timeoutIsNoEvidence() throws Exception {
    try (Judge judge =
        Judge.builder(ResultComparators.suite())
            .limits(Limits.defaults().withTimeout(Duration.ofSeconds(1)))
            .build()) {
      Labeller labeller = Labeller.of(judge, folder).attempts(0);
      assertThat(labeller.examine(List.of(pair("a", GOLD, Shop.ENDLESS))).packets()).hasSize(1);
    }
  }

  @Test
  void packetIsWholeAndBlind() throws Exception {
    LabelledPair pair =
        pair("telling-id", "SELECT * FROM dear", "SELECT * FROM dear WHERE 1")
            .withLabel(Label.SPURIOUS)
            .with("question", "Which are dear?")
            .with("evidence", "dear is over 20")
            .with("ori_verdict", "match");
    assertThat(examine(0, pair).packets().get(0).content())
        .contains("Which are dear?", "dear is over 20", "CREATE VIEW dear", "CREATE TABLE item")
        .contains("binding not_null \\\"item\\\" (\\\"price\\\")", "'palm'", "WHERE 1")
        .doesNotContain(
            "spurious", "match", "telling-id", "staff", "not_null \\\"item\\\" (\\\"colour");
  }

  @Test
  void duckDbHasNoWitnessesButAllTheRest() throws Exception {
    try (Connection duck =
            DriverManager.getConnection("jdbc:duckdb:" + folder.resolve("shop.duckdb"));
        Statement statement = duck.createStatement()) {
      statement.execute("CREATE TABLE item AS FROM (VALUES ('a', 10), ('b', 30)) v(name, price)");
    }
    Examination examination =
        examine(
            200,
            pair("same", GOLD, "SELECT i.name FROM item i WHERE i.price > 20"),
            pair("differs", GOLD, "FROM item SELECT name"),
            pair("open", GOLD, OPEN));
    assertThat(examination.decide(Votes.inMemory(), List.of()).pairs())
        .map(LabellerTest::story)
        .containsExactly("equivalent identical", "spurious original", "none pending");
    assertThat(examination.packets().get(0).content()).contains("CREATE TABLE item");
  }

  @Test
  void majorityDecidesAndATieGoesByThePanelsOrder() throws Exception {
    Examination examination =
        examine(
            0,
            pair("1", GOLD, OPEN),
            pair("2", GOLD, OPEN + " AND 2").withLabel(Label.EQUIVALENT),
            pair("3", GOLD, OPEN + " AND 3"),
            pair("4", GOLD, OPEN + " AND 4"));
    Votes votes =
        votes(
            """
            1,a,equivalent
            1,b,Not-spurious
            1,c,equivalent
            2,a,equivalent
            2,b,spurious
            2,c,SPURIOUS
            3,a,
            3,b,equivalent
            3,c,spurious
            4,a,spurious
            99,a,spurious
            """);
    Labelling labelling = examination.decide(votes, List.of("a", "b", "c"));
    assertThat(labelling.pairs())
        .map(LabellerTest::story)
        .containsExactly(
            "equivalent panel unanimous",
            "spurious panel majority",
            "equivalent panel tie",
            "none pending");
    assertThat(labelling.summary())
        .contains("replaced: 1 equivalent", "a and b agree on 1 of 2 (0.500)", "1 votes are on");
    assertThat(labelling.agreements())
        .map(two -> List.<Object>of(two.first(), two.second(), two.alike(), two.both()))
        .contains(List.<Object>of("b", "c", 2, 3));
    assertThat(story(examination.decide(votes, List.of("c", "b")).pairs().get(2)))
        .isEqualTo("spurious panel tie");
    assertThat(story(examination.decide(votes, List.of()).pairs().get(3)))
        .isEqualTo("spurious panel majority");
  }

  @Test
  void votesThatCannotBePlacedAreRefused() throws Exception {
    Examination twins = examine(0, pair("1", GOLD, OPEN), pair("1", GOLD, OPEN + " AND 2"));
    Votes votes = votes("1,a,spurious");
    assertThatThrownBy(() -> twins.decide(votes, List.of())).hasMessageContaining("the id 1");
    assertThatThrownBy(() -> votes("1,a,perhaps")).hasMessageContainingAll(":2:", "perhaps");
    assertThatThrownBy(() -> votes("1,,spurious")).hasMessageContainingAll(":2:", "model");
  }

  private Votes votes(String rows) throws IOException {
    return Votes.inMemory()
        .addFrom(Files.writeString(folder.resolve("votes.csv"), "id,model,vote\n" + rows));
  }

  private Examination examine(int attempts, LabelledPair... pairs) throws InterruptedException {
    try (Judge judge = Judge.builder(ResultComparators.suite()).build()) {
      return Labeller.of(judge, folder).attempts(attempts).examine(List.of(pairs));
    }
  }

  private static LabelledPair pair(String id, String gold, String candidate) {
    return LabelledPair.of(id, "shop", gold, candidate);
  }

  private static String story(LabelledPair pair) {
    return pair.label().map(Label::label).orElse("none")
        + " "
        + pair.column("label_method").orElseThrow()
        + pair.column("label_agreement").map(word -> " " + word).orElse("");
  }
}
