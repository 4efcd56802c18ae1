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

  /** The verdicts against one panel. For one thread at a time. */
  final class Docket {
    private final RowHasher hasher = RowHasher.create(key);
    private final RowHash panel;

    private Docket(Panel voters, boolean runsToEnd) {
      for (Panel.Voter voter : voters.voters) {
        hasher.putLong(voter.gold().serial());
      }
      panel = hasher.putLong(runsToEnd ? 1 : 0).endRow().hash();
    }

    RowHash keyOf(String mergeKey) {
      return hasher.putLong(panel.high()).putLong(panel.low()).putText(mergeKey).endRow().hash();
    }

    @Nullable Verdict get(RowHash candidate) {
      return verdicts.getIfPresent(candidate);
    }

    /** Keeps a verdict, unless a limit had a say in it: the next run may meet an idler machine. */
    void put(RowHash candidate, Verdict verdict) {
      Outcome outcome = verdict.outcome();
      if (outcome == Outcome.MATCH || outcome == Outcome.MISMATCH || outcome == Outcome.ERROR) {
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

  @Nullable Docket against(Panel panel, boolean runsToEnd) {
    return on ? new Docket(panel, runsToEnd) : null;
  }
}
