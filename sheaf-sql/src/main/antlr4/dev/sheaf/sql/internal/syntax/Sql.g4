// Expressions with the precedence and the literals of Spark SQL.
grammar Sql;

options { caseInsensitive = true; }

single : expression EOF ;

selectList : selected (',' selected)* EOF ;

selected : expression (AS name)? ;

// Lists, so that a long chain of AND or OR costs no depth.
expression : conjunction (OR conjunction)* ;

conjunction : negation (AND negation)* ;

negation : (NOT | '!') negation | value predicate? ;

predicate
  : NOT? kind=BETWEEN value AND value
  | NOT? kind=IN '(' expression (',' expression)* ')'
  | NOT? kind=(LIKE | ILIKE) value (ESCAPE STRING)?
  | NOT? kind=RLIKE value
  | IS NOT? kind=(NULL | TRUE | FALSE | UNKNOWN)
  | IS NOT? kind=DISTINCT FROM value
  ;

value
  : primary                                                                       # plain
  | op=('-' | '+' | '~') value                                                    # unary
  | value op=('*' | '/' | '%' | DIV) value                                        # binary
  | value op=('+' | '-' | '||') value                                             # binary
  | value op='&' value                                                            # binary
  | value op='^' value                                                            # binary
  | value op='|' value                                                            # binary
  | value op=('=' | '==' | '<>' | '!=' | '<' | '<=' | '>' | '>=' | '<=>') value   # binary
  ;

// A number takes its sign, or the least INT would be a BIGINT.
primary
  : '-'? NUMBER                                                                   # number
  | STRING+                                                                       # string
  | word=(NULL | TRUE | FALSE)                                                    # constant
  | INTERVAL (sign=('-' | '+')? NUMBER | STRING) unit=WORD                        # interval
  | WORD STRING                                                                   # typed
  | CASE subject=expression? (WHEN when+=expression THEN then+=expression)+
      (ELSE otherwise=expression)? END                                            # case
  | kind=(CAST | TRY_CAST) '(' expression AS type ')'                             # cast
  | EXTRACT '(' WORD FROM value ')'                                               # extract
  | name '(' (expression ((',' expression)* | FROM expression (FOR expression)?))? ')' # call
  | name                                                                          # column
  | '(' expression ')'                                                            # group
  | primary '.' (name | reserved)                                                 # field
  | primary '[' value ']'                                                         # element
  | primary '::' type                                                             # suffixCast
  ;

type : WORD ('(' NUMBER (',' NUMBER)? ')')? ;

name
  : WORD | QUOTED | BETWEEN | CAST | DISTINCT | DIV | END | ESCAPE | EXTRACT | FOR | FROM | ILIKE
  | IN | INTERVAL | IS | LIKE | RLIKE | TRY_CAST | UNKNOWN
  ;

reserved : AND | AS | CASE | ELSE | FALSE | NOT | NULL | OR | THEN | TRUE | WHEN ;

AND : 'and' ;
AS : 'as' ;
BETWEEN : 'between' ;
CASE : 'case' ;
CAST : 'cast' ;
DISTINCT : 'distinct' ;
DIV : 'div' ;
ELSE : 'else' ;
END : 'end' ;
ESCAPE : 'escape' ;
EXTRACT : 'extract' ;
FALSE : 'false' ;
FOR : 'for' ;
FROM : 'from' ;
ILIKE : 'ilike' ;
IN : 'in' ;
INTERVAL : 'interval' ;
IS : 'is' ;
LIKE : 'like' ;
NOT : 'not' ;
NULL : 'null' ;
OR : 'or' ;
RLIKE : 'rlike' | 'regexp' ;
THEN : 'then' ;
TRUE : 'true' ;
TRY_CAST : 'try_cast' ;
UNKNOWN : 'unknown' ;
WHEN : 'when' ;

NUMBER : (DIGITS ('.' DIGITS?)? | '.' DIGITS) ('e' [+-]? DIGITS)? ([lsyfd] | 'bd')? ;

STRING
  : '\'' (~['\\] | '\\' . | '\'\'')* '\''
  | '"' (~["\\] | '\\' . | '""')* '"'
  | 'r\'' ~'\''* '\''
  | 'r"' ~'"'* '"'
  ;

QUOTED : '`' (~'`' | '``')* '`' ;

WORD options { caseInsensitive = false; } : [\p{L}_] [\p{L}0-9_]* ;

SPACE options { caseInsensitive = false; } : [\p{White_Space}]+ -> skip ;

COMMENT : ('--' ~[\r\n]* | '/*' .*? '*/') -> skip ;

// Anything else reaches the parser, which reports it with its position.
STRAY : . ;

fragment DIGITS : [0-9]+ ;
