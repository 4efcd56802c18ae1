package dev.samerows.evaluation.grouping;

import static dev.samerows.evaluation.input.Label.EQUIVALENT;
import static dev.samerows.evaluation.input.Label.SPURIOUS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samerows.evaluation.input.Label;
import dev.samerows.evaluation.input.LabelledPair;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PairGroupsTest {
  private static final List<String> STRATA = List.of("db", "label");

  /** Spellings of one query. The last two are joined to the rest only through one another. */
  private static final List<String> SPELLINGS =
      List.of(
          "SELECT a FROM t WHERE b = 'x' AND c = %s",
          "select A from t where b='x' and c=%s;",
          "SELECT T1.a AS n FROM t AS T1 WHERE T1.c = %s AND T1.b = 'x'",
          "SELECT a FROM t WHERE b = 'X' AND c = %s",
          "SELECT t.a FROM t WHERE c = %s AND b = 'X'");

  @Property(seed = "8", tries = 80)
  void noGroupSpansTwoSides(@ForAll long seed) {
    Random random = new Random(seed);
    List<LabelledPair> pairs = families(random);
    PairGroups groups = PairGroups.of(pairs).sharingLabels().withoutDuplicates();
    Split split = groups.split(random.nextDouble(), STRATA);
    Map<String, String> sides = new HashMap<>();
    for (LabelledPair pair : split.pairs()) {
      String side = pair.column("split").orElseThrow();
      assertThat(sides.computeIfAbsent(pair.column("family").orElseThrow(), f -> side))
          .isEqualTo(side);
    }
    assertThat(groups.size()).isEqualTo(sides.size());
    assertThat(split.train().size() + split.test().size() + groups.dropped().size())
        .isEqualTo(pairs.size());
    assertThat(PairGroups.of(split.pairs()).leakage("split").groupCount()).isZero();
  }

  @Property(seed = "8", tries = 80)
  void inputOrderChangesNothing(@ForAll long seed) {
    Random random = new Random(seed);
    List<LabelledPair> pairs = families(random);
    List<String> first = everything(pairs);
    Collections.shuffle(pairs, random);
    assertThat(everything(pairs)).isEqualTo(first);
  }

  @Test
  void lonePairsGoInTheOrderOfTheirHashes() {
    List<LabelledPair> pairs =
        IntStream.range(0, 5).mapToObj(i -> pair("" + i, "SELECT " + i, SPURIOUS)).toList();
    // By sha256sum, the ids 4, 3, 0, 1 and 2 start with 4b, 4e, 5f, 6b and d4.
    assertThat(PairGroups.of(pairs).split(0.6, STRATA).train())
        .extracting(pair -> pair.id().orElseThrow())
        .containsExactly("0", "3", "4");
  }

  @Test
  void everyStratumGetsItsShare() {
    List<LabelledPair> pairs =
        IntStream.range(0, 110)
            .mapToObj(i -> pair("p" + i, "SELECT " + i, i < 10 ? SPURIOUS : EQUIVALENT))
            .toList();
    List<LabelledPair> train = PairGroups.of(pairs).split(0.6, STRATA).train();
    assertThat(train).hasSize(66).filteredOn(pair -> pair.requireLabel() == SPURIOUS).hasSize(6);
  }

  @Test
  void largeGroupsFavourNeitherSide() {
    List<LabelledPair> pairs =
        IntStream.range(0, 4000)
            .mapToObj(i -> pair("p" + i, "SELECT " + (i < 2000 ? i : -i / 10), SPURIOUS))
            .toList();
    PairGroups groups = PairGroups.of(pairs);
    assertThat(groups.size()).isEqualTo(2200);
    assertThat(groups.split(0.6, STRATA).trainGroupCount()).isBetween(1200, 1440);
    assertThat(groups.withoutDuplicates().split(0.6, STRATA).train())
        .filteredOn(pair -> pair.hasColumn("duplicates"))
        .hasSizeBetween(100, 140);
  }

  @Test
  void labelsFollowThePrecedence() {
    LabelledPair right = pair("a", "SELECT a FROM t", EQUIVALENT);
    LabelledPair wrong = pair("b", "SELECT t.a FROM t", SPURIOUS);
    LabelledPair sure = right.with("label_agreement", "unanimous");
    assertThat(shared(wrong, wrong, right.with("label_method", "identical")))
        .containsOnly(EQUIVALENT);
    assertThat(shared(sure, sure, wrong.with("label_method", "witness"))).containsOnly(SPURIOUS);
    assertThat(shared(right, right, wrong.with("label_agreement", "unanimous")))
        .containsOnly(EQUIVALENT);
    assertThat(shared(sure, wrong)).containsOnly(EQUIVALENT);
    assertThat(shared(right, wrong)).containsOnly(SPURIOUS);
    assertThat(shared(right, wrong.withLabel(null))).containsOnly(EQUIVALENT);
    assertThat(PairGroups.of(List.of(right, wrong)).sharingLabels().groups().get(0).toString())
        .contains(
            "\"label_method\":\"group\",\"replaced_label\":\"equivalent\",\"label_from\":\"b\"");
  }

  @Test
  void caseInsideAStringJoinsGroupsButNotLabels() {
    LabelledPair lower = pair("a", "SELECT 'x'", EQUIVALENT);
    LabelledPair upper = pair("b", "SELECT 'X'", SPURIOUS);
    assertThat(PairGroups.of(List.of(lower, upper)).withoutDuplicates().groups())
        .singleElement()
        .satisfies(group -> assertThat(group).hasSize(2));
    assertThat(shared(lower, upper)).containsExactlyInAnyOrder(EQUIVALENT, SPURIOUS);
  }

  @Test
  void otherDatabasesAndGoldsAreOtherGroups() {
    LabelledPair pair = pair("a", "SELECT 1", EQUIVALENT);
    assertThat(
            PairGroups.of(List.of(pair, pair.with("db", "other"), pair.with("gold", "SELECT 2")))
                .size())
        .isEqualTo(3);
  }

  private static List<Label> shared(LabelledPair... pairs) {
    return PairGroups.of(List.of(pairs)).sharingLabels().groups().get(0).stream()
        .map(LabelledPair::requireLabel)
        .toList();
  }

  private static List<String> everything(List<LabelledPair> pairs) {
    PairGroups groups = PairGroups.of(pairs).sharingLabels().withoutDuplicates();
    List<LabelledPair> all = new ArrayList<>(groups.split(0.6, STRATA).pairs());
    all.addAll(groups.dropped());
    return all.stream().map(LabelledPair::toJson).sorted().toList();
  }

  /** Ids repeat or are missing, and labels disagree. The column family holds the true group. */
  private static List<LabelledPair> families(Random random) {
    List<LabelledPair> pairs = new ArrayList<>();
    for (int family = random.nextInt(25); family >= 0; family--) {
      int spellings = 1 + random.nextInt(SPELLINGS.size());
      for (int i = random.nextInt(2 * spellings) + spellings - 1; i >= 0; i--) {
        String sql = String.format(SPELLINGS.get(i % spellings), family);
        LabelledPair pair =
            pair("" + random.nextInt(60), sql, random.nextBoolean() ? SPURIOUS : EQUIVALENT)
                .with("db", "db" + family % 2)
                .with("family", family);
        pairs.add(random.nextInt(5) == 0 ? pair.without(List.of("id")) : pair);
      }
    }
    return pairs;
  }

  private static LabelledPair pair(String id, String candidate, Label label) {
    return LabelledPair.of(id, "shop", "SELECT a FROM t", candidate).withLabel(label);
  }
}
