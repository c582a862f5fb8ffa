package dev.tenon.processor.model;

import com.palantir.javapoet.ClassName;
import dev.tenon.processor.source.Dialect;
import java.util.List;

/**
 * A user's method, and how generated code calls it.
 *
 * @param owner the class through which a static method is called
 * @param signature such as {@code find(java.lang.String,int)}
 * @param throwsThrowable whether its {@code throws} clause goes beyond {@code Exception}
 */
public record Invocation(
        ClassName owner,
        String methodName,
        String signature,
        boolean isStatic,
        List<Argument> arguments,
        Result result,
        boolean throwsThrowable,
        Dialect dialect) {
    public Invocation withArguments(List<Argument> replacements) {
        return new Invocation(owner, methodName, signature, isStatic, replacements, result, throwsThrowable, dialect);
    }

    /** Whether the method may return nothing, and that is a success, as it is in other frameworks. */
    public boolean maySucceedWithNothing() {
        return dialect.isForeign() && result.absence() != null;
    }

    public boolean takesContext() {
        return arguments.stream().anyMatch(Argument.Context.class::isInstance);
    }

    public List<Property> parameters() {
        return Argument.properties(arguments);
    }
}
