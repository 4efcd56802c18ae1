package dev.samerows.spark.internal.input;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The output rows of one piece, without their id. It takes over the array. */
public final class Answer implements Serializable {
  private static final long serialVersionUID = 1L;

  final Place place;
  final @Nullable Object[][] rows;

  /** Answers the piece at a place. */
  public Answer(Place place, @Nullable Object[][] rows) {
    this.place = place;
    this.rows = rows;
  }
}
