package dev.samerows.internal.judging;

import dev.samerows.DatabaseException;
import dev.samerows.Engine;
import dev.samerows.Group;
import dev.samerows.Instance;
import dev.samerows.Outcome;
import dev.samerows.QueryException;
import dev.samerows.Verdict;
import dev.samerows.internal.engine.Snapshot;
import dev.samerows.internal.sql.SqlText;
import dev.samerows.internal.workers.Worker;
import dev.samerows.rows.RowHash;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Judges a group's candidates against one gold: first the gold on every member, side by side, then
 * the distinct candidates, side by side, each through the voters in order.
 */
final class Trial {
  private static final int MOST_ATTEMPTS = 3;

  private final Court court;
  private final Job<?> job;
  private final Group group;
  private final List<Instance> asked;
  private final SqlText gold;
  private final Consumer<List<Verdict>> done;
  private final int attempt;
  private final List<Snapshot> members = new ArrayList<>();

  Trial(
      Court court,
      Job<?> job,
      Group group,
      List<Instance> asked,
      SqlText gold,
      Consumer<List<Verdict>> done,
      int attempt) {
    this.court = court;
    this.job = job;
    this.group = group;
    this.asked = asked;
    this.gold = gold;
    this.done = done;
    this.attempt = attempt;
  }

  void start() {
    if (asked.isEmpty()) {
      Verdict none =
          Verdict.of(
              Outcome.UNDECIDED, "the gold has a tie on every member; use the comparator suite");
      done.accept(Collections.nCopies(group.candidates().size(), none));
      return;
    }
    for (Instance member : asked) {
      members.add(Snapshot.of(member));
    }
    boolean shared = court.rules.avoidsWork() && !isGoldVolatile();
    List<CompletableFuture<Gold>> golds = new ArrayList<>(members.size());
    AtomicInteger unsettled = new AtomicInteger(members.size());
    for (Snapshot member : members) {
      golds.add(court.golds.settle(job, member, gold, shared));
    }
    for (CompletableFuture<Gold> settling : golds) {
      var unused =
          settling.handle(
              (unusedGold, unusedFailure) -> {
                if (unsettled.decrementAndGet() == 0) {
                  afterGolds(golds);
                }
                return true;
              });
    }
  }

  private boolean isGoldVolatile() {
    Set<Engine> seen = EnumSet.noneOf(Engine.class);
    for (Snapshot member : members) {
      Engine engine = member.instance().engine();
      if (seen.add(engine) && gold.isVolatile(engine, Set.of())) {
        return true;
      }
    }
    return false;
  }

  /** Continues as a task of this job, so that many jobs that shared a gold plan side by side. */
  private void afterGolds(List<CompletableFuture<Gold>> golds) {
    job.submit(
        court.tally.planNanos,
        worker -> {
          try {
            plan(worker, golds.stream().map(CompletableFuture::join).toList());
          } catch (CompletionException e) {
            if (!(e.getCause() instanceof DatabaseException) || !retryIfReplaced()) {
              throw e;
            }
          }
          return true;
        },
        unused -> {},
        job::fail);
  }

  private void plan(Worker planner, List<Gold> golds) {
    Panel panel =
        new Panel(
            group.environment(),
            members,
            golds,
            court.rules.comparator().needsInformativeGold(),
            court.rules.runsToEnd() || group.runsToEnd());
    if (panel.impasse != null) {
      finish(Collections.nCopies(group.candidates().size(), panel.impasse));
      return;
    }
    VerdictCache.Docket docket = court.verdicts.against(panel);
    Plan plan =
        new Plan(court.rules, court.sandbox.limits(), panel, docket, gold, group.candidates());
    court.tally.merged.add(plan.merged);
    court.tally.verdictHits.add(plan.remembered);
    List<Plan.Entry> toRun = plan.entries.stream().filter(entry -> entry.verdict == null).toList();
    if (toRun.isEmpty()) {
      finish(verdicts(plan, panel));
      return;
    }
    Programs programs = programs(planner, panel, plan);
    AtomicInteger running = new AtomicInteger(toRun.size());
    Runnable ruled =
        () -> {
          if (running.decrementAndGet() == 0) {
            finish(verdicts(plan, panel));
          }
        };
    for (Plan.Entry entry : toRun) {
      new Hearing(court, panel, entry, programs, docket).start(job, ruled);
    }
  }

  /** Returns what merges this trial's candidates by program, with the gold's as the first. */
  private @Nullable Programs programs(Worker worker, Panel panel, Plan plan) {
    Programs programs =
        court.rules.avoidsWork() && court.rules.comparator().readsOnlyRows()
            ? Programs.wherePaying(court.sandbox, panel)
            : null;
    if (programs != null && plan.gold != null) {
      try {
        RowHash program = programs.of(worker, plan.gold);
        if (program != null) {
          programs.twinOf(program, plan.gold);
        }
      } catch (QueryException e) {
        return null;
      }
    }
    return programs;
  }

  private List<Verdict> verdicts(Plan plan, Panel panel) {
    plan.settle();
    Verdict[] verdicts = new Verdict[group.candidates().size()];
    boolean informative =
        panel.voters.stream().anyMatch(voter -> voter.gold().expectation().isInformative());
    for (Plan.Entry entry : plan.entries) {
      Verdict verdict = Objects.requireNonNull(entry.verdict);
      for (int i = 0; i < entry.positions.size(); i++) {
        verdicts[entry.positions.getInt(i)] =
            informative ? verdict : verdict.withUninformativeGold();
      }
    }
    return List.copyOf(Arrays.asList(verdicts));
  }

  private void finish(List<Verdict> verdicts) {
    if (!retryIfReplaced()) {
      done.accept(verdicts);
    }
  }

  /**
   * Starts again if a file changed meanwhile, as gold and candidate may have seen different rows.
   */
  private boolean retryIfReplaced() {
    for (Snapshot member : members) {
      if (!member.isCurrent()) {
        if (attempt == MOST_ATTEMPTS) {
          throw new DatabaseException(
              member.instance()
                  + ": keeps changing; a database must not be written while it is judged");
        }
        new Trial(court, job, group, asked, gold, done, attempt + 1).start();
        return true;
      }
    }
    return false;
  }
}
