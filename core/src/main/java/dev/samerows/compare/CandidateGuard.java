package dev.samerows.compare;

import java.util.Optional;

/** Refuses candidates by their text, before they run. An implementation is thread-safe. */
@FunctionalInterface
public interface CandidateGuard {
  /**
   * Returns why a candidate is {@code rejected}, or nothing to let it run. It sees the candidate as
   * it was given, and only if the sandbox would run it.
   */
  Optional<String> refusal(String sql);
}
