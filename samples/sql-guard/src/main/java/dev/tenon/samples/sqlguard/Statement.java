package dev.tenon.samples.sqlguard;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** The tokens between two semicolons, or a part of them. */
final class Statement {
    private final List<Token> tokens;
    private final int[] groupEnds;

    private Statement(List<Token> tokens) {
        this.tokens = tokens;
        this.groupEnds = new int[tokens.size()];
        Arrays.fill(groupEnds, tokens.size());
        Deque<Integer> open = new ArrayDeque<>();
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i).is("(")) {
                open.push(i);
            } else if (tokens.get(i).is(")") && !open.isEmpty()) {
                groupEnds[open.pop()] = i + 1;
            }
        }
    }

    /** Leaves out empty statements. */
    static List<Statement> split(List<Token> tokens) {
        List<Statement> statements = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= tokens.size(); i++) {
            if (i == tokens.size() || tokens.get(i).is(";")) {
                if (i > start) {
                    statements.add(new Statement(tokens.subList(start, i)));
                }
                start = i + 1;
            }
        }
        return statements;
    }

    int size() {
        return tokens.size();
    }

    /** Returns {@link Token#EDGE} outside the statement. */
    Token at(int index) {
        return index >= 0 && index < size() ? tokens.get(index) : Token.EDGE;
    }

    Statement part(int from, int to) {
        return new Statement(tokens.subList(Math.min(from, to), to));
    }

    Statement without(Set<String> words) {
        return new Statement(
                tokens.stream().filter(token -> !token.isAny(words)).toList());
    }

    boolean has(Set<String> words) {
        return tokens.stream().anyMatch(token -> token.isAny(words));
    }

    /** Returns the index after the token, or after the whole group if the token opens a parenthesis. */
    int after(int index) {
        return at(index).is("(") ? groupEnds[index] : index + 1;
    }

    /** Returns where one of the words first stands outside parentheses and not behind a dot, or else the size. */
    int find(Set<String> words, int from) {
        int index = from;
        while (index < size() && !(at(index).isAny(words) && !at(index - 1).is("."))) {
            index = after(index);
        }
        return Math.min(index, size());
    }
}
