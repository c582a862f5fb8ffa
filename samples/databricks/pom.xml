<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- There is no parent, so that this folder builds wherever it is copied. -->
  <groupId>dev.tenon</groupId>
  <artifactId>databricks</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <name>Databricks sample</name>
  <description>A team's MCP server on Databricks Apps.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.install.skip>true</maven.install.skip>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2026-12-31T00:00:00Z</project.build.outputTimestamp>
    <skipTests>false</skipTests>
    <skipITs>${skipTests}</skipITs>
    <tenon.version>0.1.0-SNAPSHOT</tenon.version>
    <bundle>${project.build.directory}/app</bundle>
  </properties>

  <dependencyManagement>
    <dependencies>
      <!-- The Databricks SDK's Jackson 2 and Tenon's Jackson 3 share it, so it must be the newer one's. -->
      <dependency>
        <groupId>com.fasterxml.jackson.core</groupId>
        <artifactId>jackson-annotations</artifactId>
        <version>2.22</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>dev.tenon</groupId>
      <artifactId>tenon-runtime</artifactId>
      <version>${tenon.version}</version>
    </dependency>
    <!-- For the MCP client of the check command. -->
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp-json-jackson3</artifactId>
      <version>2.2.0</version>
    </dependency>
    <dependency>
      <groupId>dev.tenon</groupId>
      <artifactId>tenon-cli</artifactId>
      <version>${tenon.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.tenon</groupId>
      <artifactId>tenon-http</artifactId>
      <version>${tenon.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.tenon</groupId>
      <artifactId>tenon-tasks</artifactId>
      <version>${tenon.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.tenon</groupId>
      <artifactId>databricks-cli</artifactId>
      <version>${tenon.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.tenon</groupId>
      <artifactId>sql-guard</artifactId>
      <version>${tenon.version}</version>
    </dependency>
    <dependency>
      <groupId>com.databricks</groupId>
      <artifactId>databricks-sdk-java</artifactId>
      <version>0.141.0</version>
    </dependency>
    <dependency>
      <groupId>com.github.spullara.mustache.java</groupId>
      <artifactId>compiler</artifactId>
      <version>0.9.14</version>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
      <version>2.14.0</version>
    </dependency>
    <dependency>
      <groupId>jakarta.validation</groupId>
      <artifactId>jakarta.validation-api</artifactId>
      <version>3.1.1</version>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
    <dependency>
      <groupId>dev.tenon</groupId>
      <artifactId>tenon-testing</artifactId>
      <version>${tenon.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>6.1.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.truth</groupId>
      <artifactId>truth</artifactId>
      <version>1.4.5</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.53.0</version>
      <scope>test</scope>
    </dependency>
    <!-- Fakes of the platform's gateway and of the CLI's sign-in. -->
    <dependency>
      <groupId>dev.tenon</groupId>
      <artifactId>databricks-proxy</artifactId>
      <version>${tenon.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- Copied whole into the bundle, for the landing page to hand out. -->
    <dependency>
      <groupId>dev.tenon</groupId>
      <artifactId>databricks-proxy</artifactId>
      <version>${tenon.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <finalName>databricks</finalName>
    <plugins>
      <!-- A project of your own needs only <extensions>true</extensions>, which cannot load a plugin from the same build. -->
      <plugin>
        <groupId>dev.tenon</groupId>
        <artifactId>tenon-maven-plugin</artifactId>
        <version>${tenon.version}</version>
        <executions>
          <execution>
            <id>prepare</id>
            <phase>process-resources</phase>
            <goals>
              <goal>prepare</goal>
            </goals>
          </execution>
          <execution>
            <id>check-contract</id>
            <phase>verify</phase>
            <goals>
              <goal>check-contract</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
        <configuration>
          <annotationProcessorPaths>
            <path>
              <groupId>dev.tenon</groupId>
              <artifactId>tenon-processor</artifactId>
              <version>${tenon.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-Atenon.root=${project.basedir}</arg>
                <arg>-Atenon.inputs=${project.build.directory}/tenon/compile-inputs</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <outputDirectory>${project.build.directory}/staging</outputDirectory>
          <archive>
            <manifest>
              <mainClass>dev.tenon.samples.databricks.Main</mainClass>
              <addClasspath>true</addClasspath>
              <classpathPrefix>lib/</classpathPrefix>
              <useUniqueVersions>false</useUniqueVersions>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <!-- Apps takes no file over 10 MB, so the libraries stay separate jars. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <id>bundle</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <delete dir="${bundle}"/>
                <copy todir="${bundle}/lib" flatten="true">
                  <restrict>
                    <path refid="maven.runtime.classpath"/>
                    <type type="file"/>
                  </restrict>
                </copy>
                <copy file="${dev.tenon:databricks-proxy:jar}" tofile="${bundle}/databricks-proxy.jar"/>
                <copy todir="${bundle}">
                  <fileset dir="${project.basedir}/app"/>
                  <fileset file="${project.build.directory}/staging/databricks.jar"/>
                </copy>
                <pathconvert property="oversized" pathsep=", " setonempty="false">
                  <fileset dir="${bundle}">
                    <size value="10" units="Mi" when="more"/>
                  </fileset>
                </pathconvert>
                <fail if="oversized" message="Databricks Apps takes no file over 10 MB: ${oversized}"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- A host may be running the last build's jar, so the new one takes its place by a rename. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <dependencies>
          <dependency>
            <groupId>dev.tenon</groupId>
            <artifactId>tenon-dev</artifactId>
            <version>${tenon.version}</version>
          </dependency>
        </dependencies>
        <executions>
          <execution>
            <id>replace-jar</id>
            <phase>package</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.tenon.dev.ReplaceFiles</mainClass>
              <includePluginDependencies>true</includePluginDependencies>
              <arguments>
                <argument>${project.build.directory}</argument>
                <argument>${bundle}/lib</argument>
                <argument>${bundle}/databricks.jar</argument>
                <argument>${bundle}/databricks-proxy.jar</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.2.0</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The lint of Tenon's own build. It is off in a copy of this folder, which can delete it. -->
    <profile>
      <id>lint</id>
      <activation>
        <file>
          <exists>${basedir}/../sql-guard/pom.xml</exists>
        </file>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <properties>
        <errorprone.options>-Xplugin:ErrorProne -XepExcludedPaths:.*/generated-(test-)?sources/.* -XepOpt:NullAway:AnnotatedPackages=dev.tenon</errorprone.options>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs>
                <arg>-Xlint:all,-processing</arg>
                <arg>-Werror</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.options} -Xep:NullAway:ERROR</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.options} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <palantirJavaFormat>
                  <version>2.103.0</version>
                </palantirJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Live reload: ./mvnw -q -Pdev [-Dargs="..."] -->
    <profile>
      <id>dev</id>
      <build>
        <defaultGoal>tenon:dev</defaultGoal>
      </build>
    </profile>
  </profiles>
</project>
