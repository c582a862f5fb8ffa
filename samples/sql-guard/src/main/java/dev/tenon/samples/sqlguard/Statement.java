package dev.tenon.samples.sqlguard;

import java.util.ArrayList;
import java.util.List;

/** The tokens between two semicolons. */
record Statement(List<Token> tokens) {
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

    /** Returns the index after the parenthesis that closes the one at {@code open}. */
    int afterGroup(int open) {
        int depth = 0;
        for (int i = open; i < size(); i++) {
            if (at(i).is("(")) {
                depth++;
            } else if (at(i).is(")") && --depth == 0) {
                return i + 1;
            }
        }
        return size();
    }
}
