package dev.samerows.comparators.explain;

import dev.samerows.Environment;
import dev.samerows.Instance;
import dev.samerows.Outcome;
import dev.samerows.QueryException;
import dev.samerows.Verdict;
import dev.samerows.comparators.internal.fair.FairComparator;
import dev.samerows.comparators.internal.fair.InformativeOnly;
import dev.samerows.comparators.internal.matching.Rules;
import dev.samerows.comparators.internal.matching.Unmatched;
import dev.samerows.comparators.internal.order.Ties;
import dev.samerows.comparators.internal.spider.SpiderComparator;
import dev.samerows.comparators.internal.spider.SpiderRewrite;
import dev.samerows.compare.ResultComparator;
import dev.samerows.judge.Judge;
import dev.samerows.rows.Query;
import dev.samerows.rows.QueryReader;
import dev.samerows.rows.ResultTable;
import dev.samerows.rows.Value;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * Explains a judge's mismatches. It runs both queries again, on the member that refused and in the
 * judge's sandbox, so judging pays nothing for it. Immutable and thread-safe.
 *
 * <pre>{@code
 * Verdict verdict = judge.compare(shop, gold, candidate);
 * Explainer.of(judge).explain(shop, gold, candidate, verdict).ifPresent(System.out::println);
 * }</pre>
 */
public final class Explainer {
  private static final int DEFAULT_SAMPLE_ROWS = 5;
  // A candidate that was refused at its first row may have no last one.
  private static final int MOST_SURPLUS_ROWS = 100_000;

  private final Judge judge;
  private final int sampleRows;

  private Explainer(Judge judge, int sampleRows) {
    this.judge = Objects.requireNonNull(judge, "judge");
    this.sampleRows = sampleRows;
  }

  /**
   * Returns an explainer for a judge's verdicts, under whatever comparator it has. The caller still
   * has to close the judge.
   */
  public static Explainer of(Judge judge) {
    return new Explainer(judge, DEFAULT_SAMPLE_ROWS);
  }

  /** Returns an explainer that keeps so many rows in each list. The default is 5. */
  public Explainer withSampleRows(int rows) {
    if (rows < 0) {
      throw new IllegalArgumentException("the number of rows must not be negative: " + rows);
    }
    return new Explainer(judge, rows);
  }

  /**
   * Explains the verdict that the judge gave a candidate. There is nothing for an outcome other
   * than {@code mismatch}, or if a query no longer starts.
   *
   * @throws IllegalArgumentException if a mismatch names no member of the environment
   */
  public Optional<Explanation> explain(
      Environment environment, String gold, String candidate, Verdict verdict) {
    if (verdict.outcome() != Outcome.MISMATCH) {
      return Optional.empty();
    }
    try {
      return judge
          .read(memberOf(environment, verdict), rewritten(gold), reader(List.of(candidate)))
          .get(0);
    } catch (QueryException e) {
      return Optional.empty();
    }
  }

  /** Starts {@link #explain}. Like the judge's own calls, it waits while the queue is full. */
  public CompletableFuture<Optional<Explanation>> explainAsync(
      Environment environment, String gold, String candidate, Verdict verdict) {
    CompletableFuture<List<Optional<Explanation>>> all =
        explainAsync(environment, gold, List.of(candidate), List.of(verdict));
    return cancelling(all.thenApply(one -> one.get(0)), List.of(all));
  }

  /**
   * Starts explaining several candidates of one gold, which then runs only once on each member that
   * refused any. The result is in the order of the candidates.
   *
   * @throws IllegalArgumentException unless each candidate has one verdict
   */
  public CompletableFuture<List<Optional<Explanation>>> explainAsync(
      Environment environment, String gold, List<String> candidates, List<Verdict> verdicts) {
    if (candidates.size() != verdicts.size()) {
      throw new IllegalArgumentException(
          candidates.size() + " candidates have " + verdicts.size() + " verdicts");
    }
    Map<Instance, List<Integer>> refused = new LinkedHashMap<>();
    for (int i = 0; i < verdicts.size(); i++) {
      if (verdicts.get(i).outcome() == Outcome.MISMATCH) {
        Instance member = memberOf(environment, verdicts.get(i));
        refused.computeIfAbsent(member, unused -> new ArrayList<>()).add(i);
      }
    }
    List<Optional<Explanation>> found =
        Collections.synchronizedList(
            new ArrayList<>(Collections.nCopies(candidates.size(), Optional.empty())));
    List<CompletableFuture<?>> readings = new ArrayList<>();
    List<CompletableFuture<?>> collected = new ArrayList<>();
    refused.forEach(
        (member, positions) -> {
          List<String> texts = positions.stream().map(candidates::get).toList();
          var reading = judge.readAsync(member, rewritten(gold), reader(texts));
          readings.add(reading);
          collected.add(
              reading
                  .thenAccept(some -> place(some, positions, found))
                  .exceptionally(Explainer::unlessTheGoldFailed));
        });
    return cancelling(
        CompletableFuture.allOf(collected.toArray(CompletableFuture<?>[]::new))
            .thenApply(unused -> List.copyOf(found)),
        readings);
  }

  private static <T> void place(List<T> values, List<Integer> positions, List<T> into) {
    for (int i = 0; i < positions.size(); i++) {
      into.set(positions.get(i), values.get(i));
    }
  }

  private static @Nullable Void unlessTheGoldFailed(Throwable failure) {
    if (failure.getCause() instanceof QueryException) {
      return null;
    }
    throw failure instanceof CompletionException wrapped
        ? wrapped
        : new CompletionException(failure);
  }

  /** Makes cancelling an answer stop the work behind it. */
  private static <T> CompletableFuture<T> cancelling(
      CompletableFuture<T> answer, List<CompletableFuture<?>> work) {
    var unused = answer.whenComplete((value, failure) -> work.forEach(one -> one.cancel(false)));
    return answer;
  }

  private String rewritten(String gold) {
    return judge.comparator().rewriteGold(gold);
  }

  private QueryReader<List<Optional<Explanation>>> reader(List<String> candidates) {
    List<String> texts = candidates.stream().map(judge.comparator()::rewriteCandidate).toList();
    return goldQuery -> {
      Reading gold = Reading.of(goldQuery, Long.MAX_VALUE);
      Ties ties =
          gold.complete()
              ? Ties.of(goldQuery, ResultTable.of(gold.names(), gold.rows()))
              : Ties.allTied(gold.rows().size());
      Map<String, Optional<Explanation>> byText = new HashMap<>();
      return texts.stream()
          .map(text -> byText.computeIfAbsent(text, sql -> compare(goldQuery, gold, ties, sql)))
          .toList();
    };
  }

  private Optional<Explanation> compare(Query goldQuery, Reading gold, Ties ties, String sql) {
    try {
      long mostRows = (long) gold.rows().size() + MOST_SURPLUS_ROWS;
      Reading candidate = Reading.of(goldQuery.withSql(sql), mostRows);
      return Optional.of(compare(goldQuery, gold, ties, candidate));
    } catch (QueryException noLongerStarts) {
      return Optional.empty();
    }
  }

  private Explanation compare(Query goldQuery, Reading gold, Ties ties, Reading candidate) {
    Rules rules = rulesOf(judge.comparator(), goldQuery.sql());
    Results results = new Results(rules, gold.rows(), ties, candidate.rows());

    List<List<Value>> missing = gold.rows();
    List<List<Value>> extra = candidate.rows();
    if (gold.width() == candidate.width() && !missing.isEmpty() && !extra.isEmpty()) {
      Unmatched unmatched = results.unmatched();
      missing = rowsAt(unmatched.gold(), missing);
      extra = rowsAt(unmatched.candidate(), extra);
    }
    Explanation.Rows lacked = sample(candidate.complete() ? missing : List.of(), rules);
    Explanation.Rows added = sample(gold.complete() ? extra : List.of(), rules);
    return new Explanation(
        goldQuery.instance().name(),
        Diagnosis.of(gold, candidate, results, lacked.count(), added.count()),
        gold.shape(sampleRows),
        candidate.shape(sampleRows),
        lacked,
        added);
  }

  private Explanation.Rows sample(List<List<Value>> rows, Rules rules) {
    List<List<Value>> counted = rules.countsDuplicates() ? rows : rows.stream().distinct().toList();
    return new Explanation.Rows(counted.size(), counted.stream().limit(sampleRows).toList());
  }

  private static List<List<Value>> rowsAt(IntList positions, List<List<Value>> rows) {
    return positions.intStream().mapToObj(rows::get).toList();
  }

  /** What a comparator overlooks is never the cause. Of an unknown one, assume that is nothing. */
  private static Rules rulesOf(ResultComparator comparator, String gold) {
    if (comparator instanceof InformativeOnly informative) {
      return rulesOf(informative.rule(), gold);
    }
    if (comparator instanceof SpiderComparator) {
      return (SpiderRewrite.ordersRows(gold) ? Rules.ORDERED : Rules.BAG).withAnyColumnOrder(true);
    }
    return FairComparator.rulesOf(comparator).orElse(Rules.ORDERED);
  }

  private static Instance memberOf(Environment environment, Verdict verdict) {
    return environment.members().stream()
        .filter(member -> verdict.member().equals(Optional.of(member.name())))
        .findFirst()
        .orElseThrow(
            () -> new IllegalArgumentException("not a verdict on " + environment + ": " + verdict));
  }
}
