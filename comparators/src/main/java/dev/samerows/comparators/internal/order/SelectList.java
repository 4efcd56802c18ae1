package dev.samerows.comparators.internal.order;

import dev.samerows.internal.sql.TokenKind;
import dev.samerows.internal.sql.Tokens;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one SELECT selects.
 *
 * @param items none for VALUES, and for DuckDB's queries without SELECT
 * @param distinct whether it removes repeated rows
 */
record SelectList(List<Span> items, boolean distinct) {
  /** Returns the list of each SELECT of a query: several if it is compound. */
  static List<SelectList> allOf(Span body) {
    return body.split(token -> body.isKeyword(token, "union", "intersect", "except")).stream()
        .map(SelectList::of)
        .toList();
  }

  private static SelectList of(Span query) {
    Tokens tokens = query.tokens();
    int first = query.find(token -> query.isKeyword(token, "select")) + 1;
    boolean distinct = tokens.isWord(first, "distinct");
    if (distinct && tokens.isWord(first + 1, "on")) {
      distinct = false;
      first = tokens.closing(first + 2) + 1;
    } else if (distinct || tokens.isWord(first, "all")) {
      first++;
    }
    Span rest = query.from(first);
    return new SelectList(
        rest.until(rest.find(token -> endsList(rest, token))).splitAtCommas(), distinct);
  }

  private static boolean endsList(Span span, int token) {
    Tokens tokens = span.tokens();
    return (span.isKeyword(token, "from") && !tokens.isWord(token - 1, "distinct"))
        || span.isKeyword(token, "where", "having")
        || (span.isKeyword(token, "group") && tokens.isWord(token + 1, "by"))
        || (span.isKeyword(token, "window") && tokens.isWord(token + 2, "as"));
  }

  /**
   * Returns the expression of the first item that ends in this alias. Without AS, {@code a AND b}
   * looks like one too, so ask only for a name that the engine gave to a column.
   */
  @Nullable Span aliased(String name) {
    for (Span item : items) {
      Tokens tokens = item.tokens();
      int last = item.end() - 1;
      if (item.size() > 1
          && (item.isName(last) || tokens.is(last, TokenKind.STRING))
          && (!tokens.is(last - 1, TokenKind.SYMBOL) || tokens.isSymbol(last - 1, ')'))
          && tokens.name(last).equals(name)) {
        return item.until(tokens.isWord(last - 1, "as") ? last - 1 : last);
      }
    }
    return null;
  }

  /** Returns the column of the first item that is written like an expression, or -1. */
  int columnOf(Span expression) {
    for (int column = 0; column < items.size(); column++) {
      Span item = items.get(column);
      if (item.tokens().isSymbol(item.end() - 1, '*')) {
        return -1;
      }
      boolean named = item.tokens().isWord(item.end() - 2, "as");
      if (expression.readsLike(named ? item.until(item.end() - 2) : item)) {
        return column;
      }
    }
    return -1;
  }
}
