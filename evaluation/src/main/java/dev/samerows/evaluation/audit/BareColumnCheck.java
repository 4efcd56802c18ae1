package dev.samerows.evaluation.audit;

import dev.samerows.Engine;
import dev.samerows.QueryException;
import dev.samerows.evaluation.internal.outline.Block;
import dev.samerows.evaluation.internal.outline.Expressions;
import dev.samerows.evaluation.internal.outline.Expressions.Aggregate;
import dev.samerows.evaluation.internal.outline.Rewrite;
import dev.samerows.evaluation.internal.outline.Select;
import dev.samerows.evaluation.internal.outline.Select.Item;
import dev.samerows.evaluation.internal.outline.Span;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/**
 * Finds a column that SQLite takes from an arbitrary row of its group. The gold runs with each such
 * column's least value and then with its greatest. A column that the group determines has only one,
 * so no name need be resolved and no key need be declared.
 */
final class BareColumnCheck {
  private final Probe probe;
  private final Expressions expressions;
  private final Block block;
  private final Select select;
  private final List<Span> groups;
  private final Set<String> bare = new LinkedHashSet<>();

  private BareColumnCheck(Probe probe, Block block, Select select) {
    this.probe = probe;
    this.expressions = probe.expressions;
    this.block = block;
    this.select = select;
    this.groups =
        select.groupBy().stream().map(term -> expressions.resolved(term, select)).toList();
  }

  static Optional<Finding> find(Probe probe, Block block) throws QueryException {
    if (probe.engine() == Engine.SQLITE) {
      for (Select select : block.selects()) {
        Optional<Finding> finding = new BareColumnCheck(probe, block, select).find();
        if (finding.isPresent()) {
          return finding;
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Finding> find() throws QueryException {
    List<Aggregate> aggregates = expressions.aggregates(block, select);
    if (groups.isEmpty() && aggregates.isEmpty()) {
      return inDistinctOrder();
    }
    String filter = extremeRows(aggregates);
    Rewrite least = choosing(value -> least(value, filter));
    if (bare.isEmpty()) {
      return Optional.empty();
    }
    return contrast(
        least,
        choosing(value -> "max(" + value + ")" + filter),
        " is neither grouped nor aggregated, and has several values in "
            + (filter.isEmpty() ? "a group" : "the rows that tie for the MIN or MAX"));
  }

  private Optional<Finding> contrast(Rewrite least, Rewrite greatest, String problem)
      throws QueryException {
    Sample low = probe.run(least);
    Sample high = probe.run(greatest);
    if (low.closeTo(high)) {
      return Optional.empty();
    }
    String message = (bare.size() == 1 ? "" : "one of ") + String.join(", ", bare) + problem;
    return Optional.of(
        new Finding(
            FindingKind.BARE_COLUMN,
            message,
            Evidence.contrast("with each group's least value", low, "with its greatest", high)));
  }

  /** DISTINCT groups too: a sort key that it does not select comes from any of the equal rows. */
  private Optional<Finding> inDistinctOrder() throws QueryException {
    if (!probe.outline.tokens().isWord(select.whole().from() + 1, "distinct")
        || !block.isLimited()
        || block.selects().size() > 1
        || select.hasStar()
        || expressions.hasWindow(select.whole())) {
      return Optional.empty();
    }
    Rewrite least = groupedBySelected(value -> least(value, ""));
    if (bare.isEmpty()) {
      return Optional.empty();
    }
    Rewrite greatest = groupedBySelected(value -> "max(" + value + ")");
    return contrast(
        probe.breakTies(least, block, false),
        probe.breakTies(greatest, block, false),
        " is sorted on but not selected, and has several values in rows that DISTINCT merges");
  }

  private Rewrite groupedBySelected(UnaryOperator<String> choice) {
    List<Span> selected = select.items().stream().map(Item::expression).toList();
    String keys = String.join(", ", selected.stream().map(probe.outline::text).toList());
    Rewrite rewrite = probe.rewrite().insert(select.where().to(), " GROUP BY " + keys);
    for (Block.SortTerm term : block.order()) {
      if (!expressions.columns(term.key(), selected).isEmpty()) {
        choose(rewrite, term.key(), choice, true);
      }
    }
    return rewrite;
  }

  /** MIN skips NULL, which SQLite may pick like any other value. */
  private static String least(String value, String filter) {
    return "iif(max((%1$s) IS NULL)%2$s, NULL, min(%1$s)%2$s)".formatted(value, filter);
  }

  /** Beside a single MIN or MAX, SQLite promises a row that has the extreme. */
  private String extremeRows(List<Aggregate> aggregates) {
    List<Aggregate> extremes = aggregates.stream().filter(Aggregate::isExtreme).toList();
    if (extremes.isEmpty()
        || !extremes.stream()
            .allMatch(it -> expressions.same(it.whole(), extremes.get(0).whole()))) {
      return "";
    }
    List<String> keys = groups.stream().map(probe.outline::text).toList();
    return " FILTER (WHERE (%s) IN (SELECT %s %s%s))"
        .formatted(
            comparable(keys, extremes.get(0).argument()),
            comparable(keys, extremes.get(0).whole()),
            probe.outline.text(select.source()),
            keys.isEmpty() ? "" : " GROUP BY " + String.join(", ", keys));
  }

  /** IN finds no NULL, so a blob stands in for it. */
  private String comparable(List<String> keys, Span last) {
    List<String> values = new ArrayList<>(keys);
    values.add(probe.outline.text(last));
    return String.join(", ", values.stream().map(it -> "ifnull(" + it + ", x'')").toList());
  }

  private Rewrite choosing(UnaryOperator<String> choice) throws QueryException {
    Rewrite rewrite = probe.rewrite();
    for (Item item : select.items()) {
      Span expression = item.expression();
      if (item.star()) {
        rewrite.replace(expression, expanded(expression, choice));
      } else if (choose(rewrite, expression, choice, false)
          && item.alias() < 0
          && expressions.isColumn(expression)) {
        // An outer query may know the column by its name.
        rewrite.insert(expression.to(), " AS " + probe.outline.tokens().text(expression.to() - 1));
      }
    }
    choose(rewrite, select.having(), choice, true);
    if (block.selects().size() == 1) {
      block.order().forEach(term -> choose(rewrite, term.key(), choice, true));
    }
    return rewrite;
  }

  private boolean choose(
      Rewrite rewrite, Span expression, UnaryOperator<String> choice, boolean seesAliases) {
    List<Span> all = expressions.columns(expression, groups);
    List<Span> columns =
        all.stream()
            .filter(column -> !seesAliases || expressions.itemNamed(column, select).isEmpty())
            .toList();
    // Taken whole where it can be, since the least of a and the least of b may share no row.
    boolean whole =
        !columns.isEmpty()
            && columns.size() == all.size()
            && expressions.aggregates(expression).isEmpty()
            && !expressions.hasWindow(expression);
    for (Span part : whole ? List.of(expression) : columns) {
      bare.add(probe.quote(part));
      rewrite.replace(part, choice.apply(probe.outline.text(part)));
    }
    return !columns.isEmpty();
  }

  private String expanded(Span star, UnaryOperator<String> choice) throws QueryException {
    String text = probe.outline.text(star);
    String table = text.substring(0, text.length() - 1);
    StringJoiner items = new StringJoiner(", ");
    for (String name :
        probe.columnNames(
            block.with() + "SELECT " + text + " " + probe.outline.text(select.from()))) {
      String quoted = '`' + name.replace("`", "``") + '`';
      items.add(choice.apply(table + quoted) + " AS " + quoted);
    }
    bare.add("a column of " + text);
    return items.toString();
  }
}
