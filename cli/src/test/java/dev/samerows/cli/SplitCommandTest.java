package dev.samerows.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SplitCommandTest {
  private static final String PAIRS =
      """
      id,db,gold,candidate,label,split
      0,shop,SELECT 1,SELECT a FROM t,equivalent,train
      1,shop,SELECT 1,select a from t;,equivalent,test
      2,shop,SELECT 1,SELECT x.a FROM t x,spurious,test
      3,shop,SELECT 1,SELECT b FROM t,equivalent,train
      4,shop,SELECT 1,SELECT c FROM t,equivalent,test
      """;

  @TempDir Path folder;

  @Test
  void checkListsTheGroupsThatLeak() {
    Run run = Run.withInput(PAIRS, "split", "-", "--check", "split");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).hasLineCount(1).contains("{\"test\":[\"1\",\"2\"],\"train\":[\"0\"]}");
    assertThat(run.out()).startsWith("{\"version\":1,\"pair_group\":");
    assertThat(run.err()).contains("1 of 3 groups leak across 2 sides, with 3 pairs");
  }

  @Test
  void inputWithNoPairsIsNamed() throws IOException {
    Path empty = Files.writeString(folder.resolve("test.csv"), "db,gold,candidate\n");
    assertThat(Run.withInput(PAIRS, "split", "-", empty, "--check", "file").err())
        .containsOnlyOnce("warning")
        .contains(empty + " holds no pairs");
  }

  @Test
  void splitRecordsWhatItChangesAndPassesItsOwnCheck() throws IOException {
    Path train = folder.resolve("train.jsonl");
    Path test = folder.resolve("test.jsonl");
    Path dropped = folder.resolve("dropped.jsonl");
    Run run =
        Run.withInput(PAIRS, "split", "-", "--train", train, "--test", test, "--dropped", dropped);
    assertThat(run.out()).isEmpty();
    assertThat(run.err())
        .contains(
            "the input's split: 1 of 3 groups leak",
            "5 pairs in 3 groups; 1 relabelled, 1 duplicates dropped",
            "train: 2 pairs in 2 groups; test: 2 pairs in 1 groups");
    assertThat(Files.readString(test))
        .contains(
            "\"duplicates\":[\"1\"]",
            "\"replaced_label\":\"spurious\"",
            "\"replaced_split\":\"train\"");
    assertThat(Files.readString(dropped)).hasLineCount(1).contains("\"duplicate_of\":\"0\"");
    assertThat(Run.of("split", train, test, "--check", "file").status()).isZero();
  }

  @Test
  void labelsAndDuplicatesCanStay() {
    Run run = Run.withInput(PAIRS, "split", "-", "--keep-labels", "--keep-duplicates", "--by=none");
    assertThat(run.out()).hasLineCount(5).doesNotContain("replaced_label");
  }

  @Test
  void dashIsStandardOutput() {
    Path train = folder.resolve("train.jsonl");
    assertThat(Run.withInput(PAIRS, "split", "-", "--out=-", "--train", train).out())
        .hasLineCount(4);
  }

  @Test
  void listOfCandidatesBecomesAPairForEach() {
    String record = "{\"id\":7,\"db\":\"a\",\"gold\":\"SELECT 1\",\"candidates\":[\"1\",\"2\"]%s}";
    assertThat(Run.withInput(record.replace("%s", ""), "split", "-").out())
        .contains("{\"id\":\"7#1\",\"db\":\"a\",\"gold\":\"SELECT 1\",\"candidate\":\"2\"");
    assertThat(Run.withInput(record.replace("%s", ",\"label\":\"spurious\""), "split", "-").err())
        .contains("standard input:1: one label for 2 candidates");
  }

  @Test
  void badFlagsAreRefused() {
    assertThat(Run.withInput(PAIRS, "split", "-", "--by=dbb").err()).contains("no column \"dbb\"");
    assertThat(Run.withInput(PAIRS, "split", "-", "--train-share=60").status()).isEqualTo(2);
  }
}
