package dev.samerows.evaluation.spider;

import dev.samerows.Engine;
import dev.samerows.internal.sql.Lexer;
import dev.samerows.internal.sql.TokenKind;
import dev.samerows.internal.sql.Tokens;
import java.util.List;
import java.util.Set;

/**
 * Spider's hardness class of a gold, from the tokens of its first, outermost SELECT. It counts what
 * the official script counts, its slips included, and also classes SQL that its parser refuses.
 */
final class Hardness {
  static final List<String> CLASSES = List.of("easy", "medium", "hard", "extra");

  private static final Set<String> AGGREGATES = Set.of("max", "min", "count", "sum", "avg");
  private static final Set<String> SET_OPERATORS = Set.of("union", "intersect", "except");
  private static final Set<String> CLAUSES =
      Set.of("select", "from", "where", "group", "having", "order", "limit", "window");
  private static final Set<String> COMPARISONS =
      Set.of("=", "==", "!=", "<>", "<", "<=", ">", ">=", "between", "in", "like", "is", "exists");

  private final Tokens tokens;
  // Words in lower case and symbols; empty for a literal or a quoted name.
  private final String[] words;
  private int at;
  private int end;

  private int components;
  private int nestings;
  private int aggregates;
  private int lists;

  private Hardness(String sql) {
    tokens = Lexer.tokens(sql, Engine.SQLITE);
    end = tokens.size();
    words = new String[end];
    for (int i = 0; i < end; i++) {
      boolean bare = tokens.is(i, TokenKind.WORD) || tokens.is(i, TokenKind.SYMBOL);
      words[i] = bare ? tokens.name(i) : "";
    }
  }

  /** Returns one of {@link #CLASSES}. */
  static String of(String gold) {
    Hardness counts = new Hardness(gold);
    counts.query();
    int a = counts.components;
    int b = counts.nestings;
    int c = counts.lists + (counts.aggregates > 1 ? 1 : 0);
    if (b == 0 && a <= 1 && c == 0) {
      return "easy";
    }
    if (b == 0 && ((a <= 1 && c <= 2) || (a <= 2 && c <= 1))) {
      return "medium";
    }
    boolean hard = b == 0 ? (a <= 2 && c >= 3) || (a == 3 && c <= 2) : b == 1 && a <= 1 && c == 0;
    return hard ? "hard" : "extra";
  }

  private void query() {
    if (is("(")) {
      at++;
    }
    while (at < end && !is(";") && !SET_OPERATORS.contains(word(at))) {
      String clause = word(at);
      advance();
      switch (clause) {
        case "select" -> selectList();
        case "from" -> from();
        case "where" -> {
          components++;
          lists += conditions(Place.WHERE) > 1 ? 1 : 0;
        }
        case "group" -> {
          components++;
          lists += terms() > 1 ? 1 : 0;
        }
        case "having" -> {
          // The official count takes each AND and OR of a HAVING for an aggregate.
          int connectives = conditions(Place.HAVING) - 1;
          aggregates += connectives;
        }
        case "order" -> {
          components++;
          terms();
        }
        case "limit" -> components++;
        default -> {}
      }
    }
    nestings += SET_OPERATORS.contains(word(at)) ? 1 : 0;
  }

  private void selectList() {
    if (is("distinct")) {
      at++;
    }
    int items = 1;
    aggregates += atAggregate() ? 1 : 0;
    while (!atClauseEnd()) {
      boolean comma = is(",");
      advance();
      items += comma ? 1 : 0;
      aggregates += comma && atAggregate() ? 1 : 0;
    }
    lists += items > 1 ? 1 : 0;
  }

  private void from() {
    while (!atClauseEnd()) {
      components += is("join") || is(",") ? 1 : 0;
      boolean on = is("on");
      advance();
      if (on) {
        conditions(Place.ON);
      }
    }
  }

  /** Passes the terms of GROUP BY or ORDER BY, and returns how many there are. */
  private int terms() {
    int terms = 1;
    while (!atClauseEnd()) {
      terms += is(",") ? 1 : 0;
      aggregates += atAggregate() ? 1 : 0;
      advance();
    }
    return terms;
  }

  private enum Place {
    ON,
    WHERE,
    HAVING
  }

  /** Passes conditions, and returns how many there are. */
  private int conditions(Place place) {
    int count = 1;
    condition(place);
    while (is("and") || is("or")) {
      components += is("or") ? 1 : 0;
      at++;
      count++;
      condition(place);
    }
    return count;
  }

  private void condition(Place place) {
    boolean negated = false;
    while (!atConditionEnd() && !is("or") && !COMPARISONS.contains(word(at))) {
      negated |= is("not");
      advance();
    }
    if (COMPARISONS.contains(word(at))) {
      boolean between = is("between");
      components += is("like") ? 1 : 0;
      at++;
      rightHandSide();
      if (between && is("and")) {
        at++;
        rightHandSide();
      }
    }
    // The official count takes a NOT for an aggregate.
    aggregates += negated && place != Place.ON ? 1 : 0;
  }

  private void rightHandSide() {
    nestings += is("(") && word(at + 1).equals("select") ? 1 : 0;
    boolean column = tokens.is(at, TokenKind.WORD) && !is("null") && !is("not");
    boolean swallowedOr = false;
    // After a column the official parser skips to the next AND, past any OR. A parenthesis in what
    // it skips ends its parse.
    while (!atConditionEnd() && (column || !is("or"))) {
      swallowedOr |= is("or");
      if (swallowedOr && is("(")) {
        end = at;
      } else {
        advance();
      }
    }
  }

  private boolean atConditionEnd() {
    return atClauseEnd() || is("and") || is("join") || is("on") || is(",");
  }

  private boolean atClauseEnd() {
    return at >= end
        || is(";")
        || is(")")
        || CLAUSES.contains(word(at))
        || SET_OPERATORS.contains(word(at));
  }

  private boolean atAggregate() {
    return AGGREGATES.contains(word(at)) && word(at + 1).equals("(");
  }

  /** Passes one token, or all that a parenthesis holds. */
  private void advance() {
    at = (is("(") ? tokens.closing(at) : at) + 1;
  }

  private boolean is(String word) {
    return word(at).equals(word);
  }

  private String word(int token) {
    return token < end ? words[token] : "";
  }
}
