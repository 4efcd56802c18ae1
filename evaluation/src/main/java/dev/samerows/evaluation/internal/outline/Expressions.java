package dev.samerows.evaluation.internal.outline;

import dev.samerows.evaluation.internal.outline.Select.Item;
import dev.samerows.internal.sql.TokenKind;
import dev.samerows.internal.sql.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Looks into the expressions of an outline. It never enters a subquery. */
public final class Expressions {
  private static final Set<String> AGGREGATES =
      Keywords.words(
          "count sum total avg min max group_concat string_agg json_group_array json_group_object"
              + " jsonb_group_array jsonb_group_object");

  private final Outline outline;
  private final Tokens tokens;

  /** Looks into this outline. */
  public Expressions(Outline outline) {
    this.outline = outline;
    this.tokens = outline.tokens();
  }

  /**
   * A call of an aggregate function that is no window function.
   *
   * @param whole the call with any FILTER clause
   */
  public record Aggregate(String name, Span whole, Span argument) {
    /** Returns whether this is MIN or MAX. */
    public boolean isExtreme() {
      return name.equals("min") || name.equals("max");
    }
  }

  /** Returns the aggregates of a SELECT, and of its block's ORDER BY if that is its own. */
  public List<Aggregate> aggregates(Block block, Select select) {
    List<Aggregate> found = new ArrayList<>(aggregates(select.having()));
    select.items().forEach(item -> found.addAll(aggregates(item.expression())));
    if (block.selects().size() == 1) {
      block.order().forEach(term -> found.addAll(aggregates(term.key())));
    }
    return found;
  }

  /** Returns the aggregates of an expression. */
  public List<Aggregate> aggregates(Span span) {
    List<Aggregate> found = new ArrayList<>();
    int token = span.from();
    while (token < span.to()) {
      Optional<Aggregate> call = aggregateAt(token);
      call.ifPresent(found::add);
      token = call.isPresent() ? call.get().whole().to() : after(token);
    }
    return found;
  }

  /** Returns whether an expression has a window function. */
  public boolean hasWindow(Span span) {
    for (int token = span.from(); token < span.to(); token = after(token)) {
      if (tokens.isWord(token, "over")) {
        return true;
      }
    }
    return false;
  }

  /** Returns the columns that an expression names outside its aggregates and some other parts. */
  public List<Span> columns(Span span, List<Span> ignored) {
    List<Span> found = new ArrayList<>();
    int token = span.from();
    while (token < span.to()) {
      int end = endOfIgnored(token, span.to(), ignored);
      if (end == token && isColumn(token)) {
        end = token + 1;
        while (tokens.isSymbol(end, '.')) {
          end += 2;
        }
        found.add(new Span(token, end));
      }
      token = end > token ? end : after(token);
    }
    return found;
  }

  /** Returns whether an expression is a column's name and nothing else. */
  public boolean isColumn(Span span) {
    return columns(span, List.of()).equals(List.of(span));
  }

  /** Returns the item that a term of ORDER BY or GROUP BY names by its number or alias. */
  public Optional<Item> itemNamed(Span term, Select select) {
    if (term.size() != 1) {
      return Optional.empty();
    }
    String name = tokens.name(term.from());
    if (tokens.is(term.from(), TokenKind.NUMBER) && name.matches("[1-9][0-9]{0,3}")) {
      return select.hasStar()
          ? Optional.empty()
          : select.items().stream().skip(Integer.parseInt(name) - 1L).findFirst();
    }
    return select.items().stream()
        .filter(item -> item.alias() >= 0 && tokens.name(item.alias()).equals(name))
        .findFirst();
  }

  /** Returns the expression that a term of ORDER BY or GROUP BY stands for. */
  public Span resolved(Span term, Select select) {
    return itemNamed(term, select).map(Item::expression).orElse(term);
  }

  /** Returns whether two expressions have the same tokens, but for case and the quotes of names. */
  public boolean same(Span one, Span other) {
    boolean same = one.size() == other.size();
    for (int i = 0; same && i < one.size(); i++) {
      same = spelling(one.from() + i).equals(spelling(other.from() + i));
    }
    return same;
  }

  private String spelling(int token) {
    return tokens.is(token, TokenKind.STRING) ? tokens.text(token) : tokens.name(token);
  }

  private boolean isColumn(int token) {
    return Keywords.isName(tokens, token)
        && !tokens.isSymbol(token + 1, '(')
        && !tokens.isWord(token - 1, "as")
        && !tokens.isWord(token - 1, "collate");
  }

  private int endOfIgnored(int token, int limit, List<Span> ignored) {
    for (Span part : ignored) {
      int end = token + part.size();
      if (end <= limit && !tokens.isSymbol(end, '.') && same(new Span(token, end), part)) {
        return end;
      }
    }
    if (tokens.isWord(token, "over")) {
      return 1 + (tokens.isSymbol(token + 1, '(') ? tokens.closing(token + 1) : token + 1);
    }
    return aggregateAt(token).map(call -> call.whole().to()).orElse(token);
  }

  private Optional<Aggregate> aggregateAt(int token) {
    if (!tokens.is(token, TokenKind.WORD)
        || !tokens.isSymbol(token + 1, '(')
        || !AGGREGATES.contains(tokens.name(token))) {
      return Optional.empty();
    }
    int close = tokens.closing(token + 1);
    boolean filtered = tokens.isWord(close + 1, "filter") && tokens.isSymbol(close + 2, '(');
    int end = 1 + (filtered ? tokens.closing(close + 2) : close);
    Span argument = new Span(token + (tokens.isWord(token + 2, "distinct") ? 3 : 2), close);
    Aggregate call = new Aggregate(tokens.name(token), new Span(token, end), argument);
    boolean scalar = call.isExtreme() && outline.list(argument).size() > 1;
    return scalar || tokens.isWord(end, "over") ? Optional.empty() : Optional.of(call);
  }

  private int after(int token) {
    return 1 + (outline.opensBlock(token) ? tokens.closing(token) : token);
  }
}
