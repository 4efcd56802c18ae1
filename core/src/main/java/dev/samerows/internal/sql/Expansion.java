package dev.samerows.internal.sql;

import java.util.HashMap;
import java.util.Map;

/**
 * Estimates how large an expression grows when SQLite writes subqueries' columns into the queries
 * that use them. A chain of {@code SELECT a + a AS a} doubles at each link, inside the compiler,
 * where no interrupt or limit reaches. Names are followed without regard to their scope.
 */
public final class Expansion {
  private final Tokens tokens;
  private final Map<String, Double> columnSizes = new HashMap<>();
  private double largest;

  private Expansion(Tokens tokens) {
    this.tokens = tokens;
  }

  /** Returns the most tokens that a result column has once those it names are written out. */
  public static double largestColumn(Statement statement) {
    Tokens tokens = statement.tokens();
    int selects = 0;
    for (int token = statement.first(); token < statement.end(); token++) {
      selects += tokens.isWord(token, "select") ? 1 : 0;
    }
    Expansion expansion = new Expansion(tokens);
    if (selects > 1) {
      expansion.visit(statement.first(), statement.end());
    }
    return expansion.largest;
  }

  /** Sizes what stands in parentheses and then the range's own columns, and returns the largest. */
  private double visit(int from, int to) {
    boolean grouped = false;
    int lastGroup = from;
    for (int token = from; token < to; token++) {
      grouped |= tokens.isWord(token, "group");
      if (tokens.isSymbol(token, '(')) {
        int close = Math.min(tokens.closing(token), to);
        double size = visit(token + 1, close);
        // In WITH name(a, b) AS (...), the group before this one names its columns.
        for (int name = lastGroup + 1; size > 0 && name < token && hasColumnList(token); name++) {
          define(name, size);
        }
        lastGroup = token;
        token = close;
      }
    }
    // A grouped query is never written into another.
    return grouped ? 0 : sizeColumns(from, to);
  }

  private boolean hasColumnList(int body) {
    int as = body - (tokens.isWord(body - 1, "materialized") ? 3 : 1);
    return tokens.isWord(as, "as") && tokens.isSymbol(as - 1, ')');
  }

  private double sizeColumns(int from, int to) {
    Map<Integer, Double> sizes = new HashMap<>();
    boolean selecting = false;
    double size = 0;
    int depth = 0;
    for (int token = from; token <= to; token++) {
      boolean select = depth == 0 && tokens.isWord(token, "select");
      boolean last = token == to || select || (depth == 0 && tokens.isWord(token, "from"));
      if (selecting && (last || (depth == 0 && tokens.isSymbol(token, ',')))) {
        sizes.put(token - 1, size);
        size = 0;
      } else if (selecting) {
        size += tokens.isWord(token - 1, "as") ? 0 : sizeOf(token);
      }
      selecting = select || (selecting && !last);
      depth += tokens.isSymbol(token, '(') ? 1 : tokens.isSymbol(token, ')') ? -1 : 0;
    }
    sizes.forEach(this::define);
    double most = sizes.values().stream().mapToDouble(Double::doubleValue).max().orElse(0);
    largest = Math.max(largest, most);
    return most;
  }

  private double sizeOf(int token) {
    return isName(token) ? columnSizes.getOrDefault(tokens.name(token), 1.0) : 1;
  }

  private void define(int token, double size) {
    if (isName(token) && !tokens.isWord(token, "as") && !tokens.isWord(token, "end")) {
      columnSizes.merge(tokens.name(token), size, Math::max);
    }
  }

  private boolean isName(int token) {
    return tokens.is(token, TokenKind.WORD) || tokens.is(token, TokenKind.QUOTED_NAME);
  }
}
