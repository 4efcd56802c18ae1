package dev.samerows.internal.judging;

import dev.samerows.DatabaseException;
import dev.samerows.Instance;
import dev.samerows.Outcome;
import dev.samerows.QueryException;
import dev.samerows.Verdict;
import dev.samerows.internal.sandbox.Role;
import dev.samerows.internal.workers.Worker;
import dev.samerows.rows.RowHash;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the verdict of one distinct candidate in the cheapest way: remembered by its text, shared
 * with a twin, remembered by its program, or else from a run through the voters in order.
 */
final class Hearing {
  /** A candidate's own verdict, or the entry whose verdict it shares. */
  private record Ruling(@Nullable Verdict verdict, Plan.@Nullable Entry twin) {}

  private final Court court;
  private final Panel panel;
  private final Plan.Entry entry;
  private final @Nullable Programs programs;
  private final VerdictCache.@Nullable Docket docket;
  // The watchdog reads it, to name the member on which a worker is stuck.
  private volatile Instance member;
  private volatile @Nullable RowHash programKey;

  Hearing(
      Court court,
      Panel panel,
      Plan.Entry entry,
      @Nullable Programs programs,
      VerdictCache.@Nullable Docket docket) {
    this.court = court;
    this.panel = panel;
    this.entry = entry;
    this.programs = entry.steady ? programs : null;
    this.docket = entry.steady ? docket : null;
    this.member = panel.voters.get(0).database().instance();
  }

  /** Queues the work, which gives the entry a verdict or a twin and then calls {@code done}. */
  void start(Job<?> job, Runnable done) {
    Consumer<Ruling> record =
        ruling -> {
          record(ruling);
          done.run();
        };
    job.submit(
        court.tally.candidateNanos,
        this::rule,
        record,
        failure -> record.accept(new Ruling(failure.verdict().on(member), null)));
  }

  private Ruling rule(Worker worker) throws QueryException {
    // A neighbouring group with the same gold may have found it since the plan was made.
    Verdict known = remembered(entry.cacheKey);
    RowHash program = known != null || programs == null ? null : programs.of(worker, entry);
    if (programs != null && program != null) {
      Plan.Entry twin = programs.twinOf(program, entry);
      if (twin != null) {
        court.tally.merged.increment();
        return new Ruling(null, twin);
      }
      programKey = docket == null ? null : docket.keyOf(program);
      known = remembered(programKey);
    }
    return new Ruling(known == null ? vote(worker) : known, null);
  }

  private @Nullable Verdict remembered(@Nullable RowHash key) {
    Verdict verdict = docket == null || key == null ? null : docket.get(key);
    if (verdict != null) {
      court.tally.verdictHits.increment();
    }
    return verdict;
  }

  private void record(Ruling ruling) {
    Plan.Entry twin = ruling.twin();
    Verdict verdict = twin == null ? Objects.requireNonNull(ruling.verdict()) : twin.verdict;
    if (verdict == null) {
      entry.twin = twin;
      return;
    }
    entry.verdict = verdict;
    if (docket != null) {
      docket.put(entry.cacheKey, verdict);
      docket.put(programKey, verdict);
    }
  }

  private Verdict vote(Worker worker) throws QueryException {
    Verdict unsettled = null;
    for (Panel.Voter voter : panel.voters) {
      Instance instance = voter.database().instance();
      member = instance;
      Role role = Role.candidate(court.sandbox.limits(), voter.gold().steps(), panel.runsToEnd);
      Verdict verdict;
      try {
        verdict =
            court.sandbox.visit(
                worker,
                voter.database(),
                entry.sql,
                role,
                visit -> voter.gold().expectation().check(visit.query()));
      } catch (DatabaseException e) {
        if (voter.database().isCurrent()) {
          throw e;
        }
        // The file changed under the query, so the trial will discard this and start again.
        return Verdict.of(Outcome.UNDECIDED, "the database changed");
      }
      // A member that cannot settle it does not refuse, and a later one still may.
      if (verdict.outcome() == Outcome.UNDECIDED) {
        unsettled = unsettled == null ? verdict.on(instance) : unsettled;
      } else if (!verdict.accepted()) {
        return verdict.on(instance);
      }
    }
    return unsettled == null ? Verdict.match() : unsettled;
  }
}
