package dev.samerows.judge;

import dev.samerows.Group;
import dev.samerows.Verdict;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Gives groups' verdicts in order, and submits later groups while it waits for the first. */
final class LookAhead implements Iterator<List<Verdict>> {
  private final Judge judge;
  private final Iterator<Group> groups;
  private final int mostGroups;
  private final Deque<CompletableFuture<List<Verdict>>> submitted = new ArrayDeque<>();
  private @Nullable RuntimeException sourceFailure;

  LookAhead(Judge judge, Iterator<Group> groups, int mostGroups) {
    this.judge = judge;
    this.groups = groups;
    this.mostGroups = mostGroups;
  }

  @Override
  public boolean hasNext() {
    try {
      while (sourceFailure == null
          && submitted.size() < mostGroups
          && (submitted.isEmpty() || !submitted.getFirst().isDone())
          && groups.hasNext()) {
        submitted.addLast(judge.compareAsync(groups.next()));
      }
    } catch (RuntimeException e) {
      // The groups before the failure still get their verdicts.
      sourceFailure = e;
    }
    if (submitted.isEmpty() && sourceFailure != null) {
      throw sourceFailure;
    }
    return !submitted.isEmpty();
  }

  @Override
  public List<Verdict> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    CompletableFuture<List<Verdict>> first = submitted.removeFirst();
    try {
      return judge.await(first);
    } catch (RuntimeException e) {
      cancel();
      throw e;
    }
  }

  void cancel() {
    submitted.forEach(future -> future.cancel(false));
  }
}
