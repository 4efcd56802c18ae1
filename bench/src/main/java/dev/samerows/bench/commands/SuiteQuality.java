package dev.samerows.bench.commands;

import dev.samerows.Environment;
import dev.samerows.Instance;
import dev.samerows.Outcome;
import dev.samerows.QueryException;
import dev.samerows.bench.data.Scratch;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.evaluation.input.InputRecord;
import dev.samerows.fixtures.SuiteBuilder;
import dev.samerows.fixtures.Witness;
import dev.samerows.fixtures.WitnessSearch;
import dev.samerows.judge.Judge;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "suite-quality",
    description =
        "Build suites from the golds of labelled pairs, and count the spurious pairs that they accept"
            + " and the equivalent ones that they refuse. Undecided counts against either side.",
    footer =
        "%nExample: bench/run suite-quality labelled.jsonl --databases databases --unmerged --witnesses")
final class SuiteQuality extends Measurement {
  private static final List<String> COMPARATORS = List.of("suite", "tagged-set", "bag");

  private record Row(Share accepted, Share refused, Share undecided) {}

  @Mixin GoldFiles input = new GoldFiles();

  @Option(
      names = "--environment",
      paramLabel = "NAME=DIR",
      description = "Other suites to compare with, on the databases that they have.")
  Map<String, Path> others = new LinkedHashMap<>();

  @Option(names = "--unmerged", description = "Also measure the suites before merging.")
  boolean unmerged;

  @Option(names = "--witnesses", description = "Also search a witness for each spurious pair.")
  boolean witnesses;

  @Option(
      names = "--keep",
      paramLabel = "DIR",
      description = "Build into merged/ and unmerged/ here, and reuse what is there.")
  @Nullable Path keep;

  private final Map<String, Row> rows = new LinkedHashMap<>();
  private final Share found = new Share();
  private final List<Integer> sizes = new ArrayList<>();

  @Override
  void measure() throws IOException, InterruptedException, QueryException {
    try (Scratch scratch = new Scratch()) {
      for (Map.Entry<String, List<InputRecord>> database : input.byDatabase().entrySet()) {
        measure(
            database.getKey(), database.getValue(), keep == null ? scratch.file("suites") : keep);
      }
    }
    String layout = "%-24s %-28s %-28s %s";
    print(
        layout.formatted(
            "environment, comparator", "spurious accepted", "equivalent refused", "undecided"));
    rows.forEach(
        (name, row) ->
            print(layout.formatted(name, row.accepted(), row.refused(), row.undecided().hits)));
    if (!sizes.isEmpty()) {
      Collections.sort(sizes);
      print(
          "witnesses: "
              + found
              + ", median "
              + sizes.get(sizes.size() / 2)
              + " rows, most "
              + sizes.get(sizes.size() - 1));
    }
  }

  private void measure(String name, List<InputRecord> pairs, Path folder)
      throws IOException, InterruptedException, QueryException {
    Instance original = input.original(name);
    List<String> golds = GoldFiles.golds(pairs);
    Map<String, Environment> environments =
        new LinkedHashMap<>(Map.of("original", Environment.of(original)));
    others.forEach(
        (other, root) ->
            GoldFiles.find(root, name)
                .ifPresent(environment -> environments.put(other, environment)));
    for (String form : unmerged ? List.of("unmerged", "merged") : List.of("merged")) {
      Path suite = folder.resolve(form).resolve(name);
      SuiteBuilder.create()
          .seed(input.seed)
          .merge(form.equals("merged"))
          .build(original, golds, suite);
      environments.put(form, Environment.open(suite));
    }
    for (String comparator : COMPARATORS) {
      try (Judge judge = Judge.builder(ResultComparators.named(comparator)).build()) {
        environments.forEach(
            (label, environment) -> judge(judge, environment, pairs, label + ", " + comparator));
      }
    }
    if (witnesses) {
      search(original, golds, pairs);
    }
  }

  private void judge(Judge judge, Environment environment, List<InputRecord> pairs, String label) {
    Row row = rows.computeIfAbsent(label, unused -> new Row(new Share(), new Share(), new Share()));
    for (InputRecord pair : pairs) {
      Outcome outcome =
          judge.compare(environment, pair.text("gold"), pair.text("candidate")).outcome();
      boolean undecided = outcome == Outcome.UNDECIDED || outcome == Outcome.GOLD_FAILED;
      boolean wrong = undecided || (outcome == Outcome.MATCH) == isSpurious(pair);
      row.undecided().add(undecided);
      (isSpurious(pair) ? row.accepted() : row.refused()).add(wrong);
      if (wrong && label.equals("merged, suite")) {
        print(pair.get("id") + " is " + pair.text("label") + " and gets " + outcome.label());
      }
    }
  }

  private void search(Instance original, List<String> golds, List<InputRecord> pairs)
      throws QueryException {
    try (WitnessSearch search =
        WitnessSearch.builder(Environment.of(original)).golds(golds).seed(input.seed).open()) {
      for (InputRecord pair : pairs.stream().filter(SuiteQuality::isSpurious).toList()) {
        Optional<Witness> witness = search.find(pair.text("gold"), pair.text("candidate"));
        found.add(witness.isPresent());
        witness.ifPresentOrElse(
            some -> sizes.add(some.rowCount()), () -> print(pair.get("id") + " gets no witness"));
      }
    }
  }

  private static boolean isSpurious(InputRecord pair) {
    return pair.text("label").equalsIgnoreCase("spurious");
  }
}
