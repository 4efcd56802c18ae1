package dev.samerows.judge;

import dev.samerows.Verdict;
import dev.samerows.rows.RowHash;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A query's results over a whole environment, as one hash, or the reason why it has none. Queries
 * with equal hashes are the same to the judge's comparator on every member. Hashes from two judges
 * compare only if both were given one key. Immutable and thread-safe.
 */
public final class Fingerprint {
  private final @Nullable RowHash hash;
  private final @Nullable Verdict failure;

  Fingerprint(@Nullable RowHash hash, @Nullable Verdict failure) {
    this.hash = hash;
    this.failure = failure;
  }

  /** Returns the hash, if the query ran on every member. */
  public Optional<RowHash> hash() {
    return Optional.ofNullable(hash);
  }

  /** Returns why the query has no hash, if it has none. */
  public Optional<Verdict> failure() {
    return Optional.ofNullable(failure);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Fingerprint that
        && Objects.equals(hash, that.hash)
        && Objects.equals(failure, that.failure);
  }

  @Override
  public int hashCode() {
    return Objects.hash(hash, failure);
  }

  @Override
  public String toString() {
    return String.valueOf(hash == null ? failure : hash);
  }
}
