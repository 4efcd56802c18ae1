package dev.samerows.comparators.internal.order;

import dev.samerows.Engine;
import dev.samerows.internal.sql.Lexer;
import dev.samerows.internal.sql.Tokens;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query's outermost ORDER BY, LIMIT and OFFSET, found from its tokens alone. Immutable. */
public final class OuterClauses {
  final Engine engine;

  /** The query without these clauses. */
  final Span body;

  /** The terms of ORDER BY, each with its direction. */
  final List<Span> terms;

  final @Nullable Span offset;

  private final boolean limited;
  private final long limit;

  private OuterClauses(Span query, Engine engine) {
    this.engine = engine;
    Tokens tokens = query.tokens();
    int order = query.find(token -> startsOrderBy(query, token));
    // In SQLite, OFFSET is a keyword only after LIMIT.
    int cut =
        query.find(
            token ->
                query.isKeyword(token, "limit")
                    || (engine != Engine.SQLITE && query.isKeyword(token, "offset", "fetch")));
    body = query.until(Math.min(order, cut));
    terms = order < cut ? query.until(cut).from(order + 2).splitAtCommas() : List.of();
    limited = cut < query.end();

    Span tail = query.from(cut);
    List<Span> counts = clause(tail, "limit").splitAtCommas();
    Span skipped = counts.size() == 2 ? counts.get(0) : clause(tail, "offset");
    if (tokens.isWord(skipped.end() - 1, "row") || tokens.isWord(skipped.end() - 1, "rows")) {
      skipped = skipped.until(skipped.end() - 1);
    }
    offset = skipped.size() == 0 ? null : skipped;
    limit = counts.isEmpty() ? -1 : counts.get(counts.size() - 1).wholeNumber();
  }

  /** Reads a query. For text that does not compile, the answer means nothing. */
  public static OuterClauses of(String sql, Engine engine) {
    Tokens tokens = Lexer.tokens(sql, engine);
    Span all = new Span(tokens, 0, tokens.size());
    List<Span> statements = all.split(token -> tokens.isSymbol(token, ';'));
    return new OuterClauses(
        statements.isEmpty() ? all : statements.get(0).withoutParentheses(), engine);
  }

  /** Returns whether there is an ORDER BY. */
  public boolean isOrdered() {
    return !terms.isEmpty();
  }

  /** Returns whether there is a LIMIT, an OFFSET or a FETCH. */
  public boolean isLimited() {
    return limited;
  }

  /** Returns the terms of ORDER BY as they are written. */
  public List<String> sortTerms() {
    return terms.stream().map(Span::text).toList();
  }

  /** Returns whether a result of so many rows may have lost rows to LIMIT or OFFSET. */
  public boolean mayCut(int rows) {
    return limited && (offset != null || limit <= rows);
  }

  /**
   * Returns whether a subquery of WITH or FROM is sorted. With no ORDER BY of its own, the outer
   * LIMIT is then meant to take that subquery's first rows, and in practice it does.
   */
  public boolean readsSortedSubquery() {
    Tokens tokens = body.tokens();
    int end = body.find(token -> body.isKeyword(token, "where", "group"));
    for (int open = body.first(); open < end; open++) {
      if (tokens.isSymbol(open, '(') && body.isKeyword(open + 1, "select", "with", "from")) {
        Span inner = new Span(tokens, open + 1, tokens.closing(open));
        if (inner.find(token -> startsOrderBy(inner, token)) < inner.end()) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean startsOrderBy(Span span, int token) {
    return span.isKeyword(token, "order") && span.tokens().isWord(token + 1, "by");
  }

  private static Span clause(Span tail, String keyword) {
    Span rest = tail.from(tail.find(token -> tail.isKeyword(token, keyword)) + 1);
    return rest.until(rest.find(token -> rest.isKeyword(token, "limit", "offset", "fetch")));
  }
}
