package dev.samerows.comparators.internal.spider;

import dev.samerows.comparators.internal.spider.SpiderScanner.Kind;
import java.util.Locale;
import java.util.regex.Pattern;

/** What the official script does to both queries before it runs them, blind spots included. */
public final class SpiderRewrite {
  private static final Pattern CURRENT_YEAR =
      Pattern.compile("(?iU)YEAR\\s*\\(\\s*CURDATE\\s*\\(\\s*\\)\\s*\\)\\s*");

  private SpiderRewrite() {}

  /** Returns the SQL that runs. */
  public static String forExecution(String sql, boolean keepDistinct) {
    String normal = normalize(sql, keepDistinct);
    return normal.toLowerCase(Locale.ROOT).contains("curdate")
        ? CURRENT_YEAR.matcher(normal).replaceAll("2020")
        : normal;
  }

  /** Closes split operators, and unless DISTINCT is kept, drops it and all later statements. */
  public static String normalize(String sql, boolean keepDistinct) {
    String closed = sql.replace("> =", ">=").replace("< =", "<=").replace("! =", "!=");
    boolean unchanged =
        keepDistinct
            || (closed.indexOf(';') < 0 && !closed.toLowerCase(Locale.ROOT).contains("distinct"));
    return unchanged ? closed : firstStatementWithoutDistinct(closed);
  }

  /** Returns whether the order of a rewritten gold's rows counts. */
  public static boolean ordersRows(String gold) {
    return gold.toLowerCase(Locale.ROOT).contains("order by");
  }

  private static String firstStatementWithoutDistinct(String sql) {
    StringBuilder kept = new StringBuilder(sql.length());
    SpiderScanner tokens = new SpiderScanner(sql);
    int depth = 0;
    boolean ended = false;
    while (tokens.next()) {
      // A statement keeps the spaces and line comments that follow its semicolon.
      if (ended && tokens.kind() != Kind.SPACE && tokens.kind() != Kind.LINE_COMMENT) {
        break;
      }
      depth += tokens.is("(") ? 1 : tokens.is(")") ? -1 : 0;
      ended |= depth <= 0 && tokens.is(";");
      if (!tokens.is("distinct")) {
        kept.append(tokens.text());
      }
    }
    return kept.toString();
  }
}
