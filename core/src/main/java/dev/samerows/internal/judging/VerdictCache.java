package dev.samerows.internal.judging;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.samerows.Outcome;
import dev.samerows.Verdict;
import dev.samerows.rows.HashKey;
import dev.samerows.rows.RowHash;
import dev.samerows.rows.RowHasher;
import org.jspecify.annotations.Nullable;

/**
 * Remembers candidates' verdicts, since training repeats itself. A verdict belongs to the very runs
 * of the gold that it was checked against, so it is out of reach once they are. Thread-safe.
 */
public final class VerdictCache {
  private static final int ENTRY_BYTES = 200;

  /** The verdicts against one panel, by a candidate's text or program. Thread-safe. */
  final class Docket {
    private final RowHash panel;

    private Docket(Panel voters) {
      RowHasher hasher = RowHasher.create(key);
      for (Panel.Voter voter : voters.voters) {
        hasher.putLong(voter.gold().serial());
      }
      panel = hasher.putLong(voters.runsToEnd ? 1 : 0).endRow().hash();
    }

    RowHash keyOf(String mergeKey) {
      return newKey().putText(mergeKey).endRow().hash();
    }

    RowHash keyOf(RowHash program) {
      return newKey().putLong(program.high()).putLong(program.low()).endRow().hash();
    }

    private RowHasher newKey() {
      return RowHasher.create(key).putLong(panel.high()).putLong(panel.low());
    }

    @Nullable Verdict get(RowHash candidate) {
      return verdicts.getIfPresent(candidate);
    }

    /** Keeps a verdict, unless a limit had a say in it: the next run may meet an idler machine. */
    void put(@Nullable RowHash candidate, Verdict verdict) {
      Outcome outcome = verdict.outcome();
      if (candidate != null
          && (outcome == Outcome.MATCH
              || outcome == Outcome.MISMATCH
              || outcome == Outcome.ERROR)) {
        verdicts.put(candidate, verdict);
      }
    }
  }

  private final HashKey key;
  private final Cache<RowHash, Verdict> verdicts;
  private final boolean on;

  /** Creates a cache that holds about so many bytes of heap. */
  public VerdictCache(HashKey key, long bytes) {
    this.key = key;
    this.on = bytes > 0;
    this.verdicts =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(bytes)
            .<RowHash, Verdict>weigher(
                (unused, verdict) -> ENTRY_BYTES + verdict.message().map(String::length).orElse(0))
            .build();
  }

  @Nullable Docket against(Panel panel) {
    return on ? new Docket(panel) : null;
  }
}
