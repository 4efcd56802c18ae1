package dev.samerows.rows;

import java.util.Arrays;
import java.util.Objects;

/**
 * A whole result as row hashes, in the engine's order, at 16 bytes a row. Immutable and
 * thread-safe.
 */
public final class RowHashes {
  // Pages keep a growing result from ever needing twice its size.
  private static final int PAGE_SHIFT = 14;
  private static final int PAGE_ROWS = 1 << PAGE_SHIFT;

  private final long[][] pages;
  private final int size;
  private final int width;
  private final boolean informative;

  private RowHashes(long[][] pages, int size, int width, boolean informative) {
    this.pages = pages;
    this.size = size;
    this.width = width;
    this.informative = informative;
  }

  /** Starts a result with this many columns. */
  public static Builder builder(int width) {
    return new Builder(width);
  }

  /** Returns the number of rows. */
  public int size() {
    return size;
  }

  /** Returns the number of columns. */
  public int width() {
    return width;
  }

  /** Returns whether the result has at least one value that is not NULL. */
  public boolean isInformative() {
    return informative;
  }

  /** Returns the upper half of a row's hash. Rows count from 0. */
  public long high(int row) {
    return pages[Objects.checkIndex(row, size) >>> PAGE_SHIFT][slot(row)];
  }

  /** Returns the lower half of a row's hash. Rows count from 0. */
  public long low(int row) {
    return pages[Objects.checkIndex(row, size) >>> PAGE_SHIFT][slot(row) + 1];
  }

  /** Returns about how much heap this result holds. */
  public long retainedBytes() {
    return 96 + 16L * size;
  }

  private static int slot(int row) {
    return (row & (PAGE_ROWS - 1)) * 2;
  }

  /** Collects row hashes. Not thread-safe. */
  public static final class Builder {
    private final int width;
    private long[][] pages = {new long[8]};
    private int size;

    private Builder(int width) {
      if (width < 0) {
        throw new IllegalArgumentException("width must not be negative: " + width);
      }
      this.width = width;
    }

    /** Appends one row's hash. */
    public Builder add(long high, long low) {
      int page = size >>> PAGE_SHIFT;
      int slot = slot(size);
      if (page == pages.length) {
        pages = Arrays.copyOf(pages, page + 1);
        pages[page] = new long[2 * PAGE_ROWS];
      } else if (slot == pages[page].length) {
        pages[page] = Arrays.copyOf(pages[page], 2 * slot);
      }
      pages[page][slot] = high;
      pages[page][slot + 1] = low;
      size++;
      return this;
    }

    /**
     * Returns the rows added so far.
     *
     * @param informative whether any of them has a value that is not NULL
     */
    public RowHashes build(boolean informative) {
      return new RowHashes(pages.clone(), size, width, informative);
    }
  }
}
