/** What an application may implement to change the server that the Spring Boot starter builds. */
@NullMarked
package dev.tenon.spring;

import org.jspecify.annotations.NullMarked;
