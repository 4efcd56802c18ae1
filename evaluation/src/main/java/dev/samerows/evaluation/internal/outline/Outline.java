package dev.samerows.evaluation.internal.outline;

import dev.samerows.Engine;
import dev.samerows.evaluation.internal.outline.Block.SortTerm;
import dev.samerows.evaluation.internal.outline.Select.Item;
import dev.samerows.internal.sql.Lexer;
import dev.samerows.internal.sql.TokenKind;
import dev.samerows.internal.sql.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * The blocks of a query that the engine has accepted. It knows keywords and parentheses, not the
 * grammar, so whatever is built from it must be put to the engine again.
 */
public final class Outline {
  private static final Set<String> SET_OPERATORS = Set.of("union", "intersect", "except");

  private final Tokens tokens;
  private final List<Block> blocks = new ArrayList<>();
  private boolean recursive;

  /** Outlines a query. */
  public Outline(String sql, Engine engine) {
    this(Lexer.tokens(sql, engine));
  }

  /** Outlines a query that is lexed already. */
  public Outline(Tokens tokens) {
    this.tokens = tokens;
    int from = 0;
    while (tokens.isSymbol(from, ';')) {
      from++;
    }
    Span statement = new Span(from, find(new Span(from, tokens.size()), this::isSemicolon));
    readBlock(statement, List.of(), /* outermost= */ true);
  }

  /** Returns the tokens of the whole query. */
  public Tokens tokens() {
    return tokens;
  }

  /** Returns the blocks, each after those inside it. The last is the outermost. */
  public List<Block> blocks() {
    return blocks;
  }

  /**
   * Returns the block whose ORDER BY gives a block's rows their order: its own, or that of the one
   * subquery or common table that it reads, which both engines keep.
   */
  public Optional<Block> sorter(Block block) {
    if (!block.order().isEmpty()) {
      return Optional.of(block);
    }
    if (block.selects().size() != 1 || !block.selects().get(0).groupBy().isEmpty()) {
      return Optional.empty();
    }
    Span from = block.selects().get(0).from();
    if (from.size() < 2
        || find(from, token -> tokens.isSymbol(token, ',') || isWord(token, "join")) < from.to()) {
      return Optional.empty();
    }
    int source = from.from() + 1;
    int close = tokens.closing(opensBlock(source) ? source : definition(source));
    return blocks.stream()
        .filter(inner -> inner.limit().to() == close && close < block.limit().to())
        .findFirst()
        .flatMap(this::sorter);
  }

  /** Returns a span as it is written. */
  public String text(Span span) {
    return span.size() <= 0
        ? ""
        : tokens.sql().substring(tokens.start(span.from()), tokens.end(span.to() - 1));
  }

  /** Returns the first token of a span, outside parentheses, that passes a test, or its end. */
  public int find(Span span, IntPredicate test) {
    int token = span.from();
    while (token < span.to() && !test.test(token)) {
      token = (tokens.isSymbol(token, '(') ? tokens.closing(token) : token) + 1;
    }
    return Math.min(token, span.to());
  }

  /** Splits a span at its own commas. */
  public List<Span> list(Span span) {
    return split(span, token -> tokens.isSymbol(token, ','));
  }

  /** Returns whether a token is a parenthesis that holds a query. */
  public boolean opensBlock(int token) {
    return tokens.isSymbol(token, '(')
        && (tokens.isWord(token + 1, "select")
            || tokens.isWord(token + 1, "with")
            || tokens.isWord(token + 1, "values")
            || tokens.isWord(token + 1, "from"));
  }

  /** Returns the parenthesis that opens the common table of a name, or the end of the tokens. */
  private int definition(int name) {
    for (int open = name - 1; open >= 2; open--) {
      if (opensBlock(open)
          && tokens.isWord(open - 1, "as")
          && tokens.closing(open) < name
          && tokens.name(open - 2).equals(tokens.name(name))) {
        return open;
      }
    }
    return tokens.size();
  }

  private void readBlock(Span whole, List<Span> outerTables, boolean outermost) {
    List<Span> tables = new ArrayList<>(outerTables);
    int start = whole.from();
    if (tokens.isWord(start, "with")) {
      int first = start + (tokens.isWord(start + 1, "recursive") ? 2 : 1);
      recursive |= first == start + 2;
      start = find(new Span(first, whole.to()), token -> isWord(token, "select", "values", "from"));
      for (Span table : list(new Span(first, start))) {
        readInner(table, tables);
        tables.add(table);
      }
    }
    Span rest = new Span(start, whole.to());
    readInner(rest, tables);
    int limit = find(rest, token -> tokens.isWord(token, "limit"));
    int order = find(new Span(start, limit), token -> isBy(token, "order"));
    Span body = new Span(start, order);
    List<Select> selects = new ArrayList<>();
    for (Span operand : split(body, this::isSetOperator)) {
      int select = find(operand, token -> tokens.isWord(token, "select"));
      if (select < operand.to()) {
        selects.add(readSelect(new Span(select, operand.to())));
      }
    }
    List<SortTerm> terms = list(new Span(order + 2, limit)).stream().map(this::readTerm).toList();
    blocks.add(
        new Block(outermost, with(tables), body, selects, terms, new Span(limit, whole.to())));
  }

  private void readInner(Span span, List<Span> tables) {
    int token = span.from();
    while (token < span.to()) {
      if (opensBlock(token)) {
        int close = tokens.closing(token);
        readBlock(new Span(token + 1, close), tables, /* outermost= */ false);
        token = close;
      }
      token++;
    }
  }

  private String with(List<Span> tables) {
    return tables.isEmpty()
        ? ""
        : (recursive ? "WITH RECURSIVE " : "WITH ")
            + String.join(", ", tables.stream().map(this::text).toList())
            + " ";
  }

  private Select readSelect(Span whole) {
    int first = whole.from() + (isWord(whole.from() + 1, "distinct", "all") ? 2 : 1);
    int end =
        find(whole, token -> tokens.isWord(token, "window") && tokens.isWord(token + 2, "as"));
    int having = find(new Span(first, end), token -> tokens.isWord(token, "having"));
    int group = find(new Span(first, having), token -> isBy(token, "group"));
    int where = find(new Span(first, group), token -> tokens.isWord(token, "where"));
    int from =
        find(
            new Span(first, where),
            token -> tokens.isWord(token, "from") && !tokens.isWord(token - 1, "distinct"));
    return new Select(
        whole,
        list(new Span(first, from)).stream().map(this::readItem).toList(),
        new Span(from, where),
        new Span(where, group),
        list(new Span(group + 2, having)),
        new Span(Math.min(having + 1, end), end));
  }

  private Item readItem(Span item) {
    int last = item.to() - 1;
    if (item.size() > 2 && tokens.isWord(last - 1, "as")) {
      return new Item(new Span(item.from(), last - 1), last, false);
    }
    boolean name = Keywords.isName(tokens, last) || tokens.is(last, TokenKind.STRING);
    if (item.size() > 1 && name && Keywords.endsOperand(tokens, last - 1)) {
      return new Item(new Span(item.from(), last), last, false);
    }
    return new Item(item, -1, tokens.isSymbol(last, '*'));
  }

  private SortTerm readTerm(Span term) {
    boolean placesNulls = term.size() > 2 && tokens.isWord(term.to() - 2, "nulls");
    int end = term.to() - (placesNulls ? 2 : 0);
    boolean descending = tokens.isWord(end - 1, "desc");
    if (descending || tokens.isWord(end - 1, "asc")) {
      end--;
    }
    return new SortTerm(term, new Span(term.from(), end), descending, placesNulls);
  }

  private List<Span> split(Span span, IntPredicate separator) {
    List<Span> parts = new ArrayList<>();
    int from = span.from();
    while (from < span.to()) {
      int to = find(new Span(from, span.to()), separator);
      parts.add(new Span(from, to));
      from = to + 1;
    }
    return parts;
  }

  private boolean isSemicolon(int token) {
    return tokens.isSymbol(token, ';');
  }

  private boolean isSetOperator(int token) {
    return tokens.is(token, TokenKind.WORD) && SET_OPERATORS.contains(tokens.name(token));
  }

  private boolean isBy(int token, String word) {
    return tokens.isWord(token, word) && tokens.isWord(token + 1, "by");
  }

  private boolean isWord(int token, String... words) {
    return tokens.is(token, TokenKind.WORD) && List.of(words).contains(tokens.name(token));
  }
}
