package dev.samerows.internal.judging;

import dev.samerows.Engine;
import dev.samerows.Limits;
import dev.samerows.Outcome;
import dev.samerows.QueryException;
import dev.samerows.Verdict;
import dev.samerows.internal.sandbox.Role;
import dev.samerows.internal.sql.MergeKey;
import dev.samerows.internal.sql.SqlText;
import dev.samerows.internal.sql.Statement;
import dev.samerows.internal.sql.Volatility;
import dev.samerows.rows.RowHash;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sorts a group's candidates into those that their text decides and those that must run. */
final class Plan {
  /** The candidates that share one verdict. */
  static final class Entry {
    final SqlText sql;
    final IntList positions = new IntArrayList(2);
    volatile @Nullable Verdict verdict;
    // Whether any two runs give the same result.
    boolean steady;
    // Another entry with the same program, which still runs in this one's place.
    @Nullable Entry twin;
    // Where its verdict is to be remembered.
    @Nullable RowHash cacheKey;

    Entry(SqlText sql, @Nullable Verdict verdict) {
      this.sql = sql;
      this.verdict = verdict;
    }
  }

  final List<Entry> entries = new ArrayList<>();
  int merged;
  int remembered;

  /** The gold as a candidate, if one that equals it may match without running. */
  @Nullable Entry gold;

  private final Rules rules;
  private final Limits limits;
  private final Panel panel;
  private final VerdictCache.@Nullable Docket docket;
  private final Map<String, Entry> byText = new HashMap<>();
  private final Map<String, Entry> byKey = new HashMap<>();

  Plan(
      Rules rules,
      Limits limits,
      Panel panel,
      VerdictCache.@Nullable Docket docket,
      SqlText gold,
      List<String> candidates) {
    this.docket = docket;
    this.rules = rules;
    this.limits = limits;
    this.panel = panel;
    admitGold(gold);
    for (int position = 0; position < candidates.size(); position++) {
      Entry entry = entryOf(candidates.get(position));
      merged += entry == this.gold || (entry.steady && !entry.positions.isEmpty()) ? 1 : 0;
      entry.positions.add(position);
    }
  }

  /** Lets a candidate that equals the gold match without running, if running could not stop it. */
  private void admitGold(SqlText sql) {
    for (Panel.Voter voter : panel.voters) {
      long steps = voter.gold().steps();
      if (steps > Role.candidate(limits, steps, false).budget()) {
        return;
      }
    }
    try {
      String key = mergeKey(sql);
      if (key != null) {
        gold = add(sql, Verdict.match());
        byKey.put(key, gold);
      }
    } catch (QueryException e) {
      // A comparator need not run the gold's own text. Then no candidate can equal it.
    }
  }

  private Entry entryOf(String candidate) {
    Entry entry = byText.get(candidate);
    if (entry != null) {
      return entry;
    }
    try {
      Statement.checkLength(candidate, limits);
      SqlText sql = new SqlText(rules.comparator().rewriteCandidate(candidate), limits);
      String key = mergeKey(sql);
      Optional<String> refusal = rules.guard().refusal(candidate);
      if (refusal.isPresent()) {
        throw new QueryException(Outcome.REJECTED, refusal.get());
      }
      if (key == null) {
        return add(sql, null);
      }
      entry = byKey.computeIfAbsent(key, unused -> addSteady(sql, key));
    } catch (QueryException e) {
      entry = add(new SqlText(candidate, limits), e.verdict());
    }
    byText.put(candidate, entry);
    return entry;
  }

  /** Checks a text for every engine, and returns its key, or null if it must not be merged. */
  private @Nullable String mergeKey(SqlText sql) throws QueryException {
    StringBuilder key = new StringBuilder(sql.sql().length() + 32);
    boolean mergeable = rules.avoidsWork();
    for (Engine engine : panel.engines) {
      Statement statement = sql.statement(engine);
      mergeable = mergeable && !Volatility.isVolatile(statement, panel.volatileNames);
      MergeKey.append(statement, key);
    }
    if (!mergeable) {
      return null;
    }
    // Case and spacing show in the names of columns.
    return rules.comparator().readsOnlyRows() ? key.toString() : sql.sql();
  }

  private Entry addSteady(SqlText sql, String key) {
    Entry entry = add(sql, null);
    entry.steady = true;
    if (docket != null) {
      RowHash cacheKey = docket.keyOf(key);
      entry.verdict = docket.get(cacheKey);
      entry.cacheKey = entry.verdict == null ? cacheKey : null;
      remembered += entry.verdict == null ? 0 : 1;
    }
    return entry;
  }

  /** Gives a verdict to each entry that waited for its twin. Every run has ended. */
  void settle() {
    for (Entry entry : entries) {
      if (entry.twin != null) {
        Verdict verdict = Objects.requireNonNull(entry.twin.verdict);
        entry.verdict = verdict;
        if (docket != null) {
          docket.put(entry.cacheKey, verdict);
        }
      }
    }
  }

  private Entry add(SqlText sql, @Nullable Verdict verdict) {
    Entry entry = new Entry(sql, verdict);
    entries.add(entry);
    return entry;
  }
}
