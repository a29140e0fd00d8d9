//! Builds the tree. Like AMP, it stops at the first error.

use super::lexer::{Token, token_at, token_at_inlined};
use super::syntax_error::{Expected, Fault, MAX_HEIGHT, MAX_NESTING, MAX_NODES};
use super::tree::StringLiteral;
use super::{BinaryOp, Call, Expr, JsString, Kind, Name, SyntaxError, UnaryOp};
use crate::expr::Span;

pub fn parse(source: &str) -> Result<Expr, SyntaxError> {
    let (token, span) = token_at(source, 0);
    if token == Token::End {
        return Ok(Expr { span, ..JsString::default().into() });
    }
    let mut parser = Parser {
        source,
        token,
        span,
        previous: Span::default(),
        nesting: 0,
        height: 0,
        nodes: 0,
        error: None,
    };
    let expr = parser.expression();
    if parser.token != Token::End {
        parser.fail(Fault::Unexpected(Expected::Operator));
    }
    parser.error.map_or(Ok(expr), Err)
}

struct Parser<'a> {
    source: &'a str,
    token: Token,
    span: Span,
    previous: Span,
    nesting: usize,
    /// The height of the tallest tree finished since the innermost `sibling` began.
    height: usize,
    nodes: usize,
    /// The first error. After it there are no more tokens, so every method soon returns.
    error: Option<SyntaxError>,
}

impl Parser<'_> {
    #[inline(never)]
    fn advance(&mut self) -> Span {
        self.previous = self.span;
        (self.token, self.span) = token_at_inlined(self.source, self.span.end());
        self.previous
    }

    #[inline]
    fn take(&mut self, mark: u8) -> bool {
        let found = matches!(self.token, Token::Mark(next) if next == mark);
        if found {
            self.advance();
        }
        found
    }

    #[inline]
    fn expect(&mut self, mark: u8, expected: Expected) {
        if !self.take(mark) {
            self.fail(Fault::Unexpected(expected));
        }
    }

    #[cold]
    fn fail(&mut self, fault: Fault) {
        self.error.get_or_insert(SyntaxError { fault, span: self.span, previous: self.previous });
        (self.token, self.span) = (Token::End, Span::sized(self.source.len(), 0));
    }

    #[inline]
    fn finish(&mut self, start: usize, kind: Kind) -> Expr {
        self.height += 1;
        self.nodes += 1;
        if self.nodes > MAX_NODES {
            self.fail(Fault::TooMany);
        } else if self.height > MAX_HEIGHT {
            self.fail(Fault::TooLong);
        }
        Expr { kind, span: Span::new(start, self.previous.end()) }
    }

    #[inline]
    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Expr) -> Expr {
        if self.nesting > MAX_NESTING {
            self.fail(Fault::TooDeep);
        }
        self.nesting += 1;
        let expr = self.sibling(parse);
        self.nesting -= 1;
        expr
    }

    #[inline]
    fn sibling(&mut self, parse: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let tallest = std::mem::take(&mut self.height);
        let expr = parse(self);
        self.height = self.height.max(tallest);
        expr
    }

    fn expression(&mut self) -> Expr {
        self.nested(|parser| {
            let start = parser.span.start();
            let condition = parser.binary(1);
            if !parser.take(b'?') {
                return condition;
            }
            let then = parser.expression();
            parser.expect(b':', Expected::Else);
            let otherwise = parser.expression();
            parser.finish(start, Kind::Conditional(Box::new([condition, then, otherwise])))
        })
    }

    fn binary(&mut self, loosest: u8) -> Expr {
        let start = self.span.start();
        let mut left = self.unary();
        while let Token::Operator(op) = self.token
            && op.precedence() >= loosest
        {
            self.advance();
            let right = self.sibling(|parser| parser.binary(op.precedence() + 1));
            left = self.finish(start, Kind::Binary(op, Box::new([left, right])));
        }
        left
    }

    #[inline]
    fn unary(&mut self) -> Expr {
        match self.token {
            Token::Mark(b'!') => self.prefixed(UnaryOp::Not),
            Token::Operator(BinaryOp::Subtract) => self.prefixed(UnaryOp::Minus),
            Token::Operator(BinaryOp::Add) => self.prefixed(UnaryOp::Plus),
            _ => self.postfix(),
        }
    }

    #[inline(never)]
    fn prefixed(&mut self, op: UnaryOp) -> Expr {
        let start = self.advance().start();
        let operand = self.nested(Self::unary);
        self.finish(start, Kind::Unary(op, Box::new(operand)))
    }

    #[inline]
    fn postfix(&mut self) -> Expr {
        let start = self.span.start();
        let mut expr = self.primary();
        loop {
            let kind = if self.take(b'[') {
                let index = self.expression();
                self.expect(b']', Expected::Closer(b']'));
                Kind::Index(Box::new([expr, index]))
            } else if self.take(b'.') {
                let name = self.name(Expected::Member);
                if self.take(b'(') {
                    self.call(Some(expr), name)
                } else {
                    Kind::Member(Box::new(expr), name)
                }
            } else {
                return expr;
            };
            expr = self.finish(start, kind);
        }
    }

    #[inline]
    fn primary(&mut self) -> Expr {
        let start = self.span.start();
        let kind = if self.token == Token::Name {
            let name = self.name(Expected::Value);
            if self.take(b'(') { self.call(None, name) } else { Kind::Variable(name) }
        } else if self.take(b'(') {
            let inner = self.expression();
            self.expect(b')', Expected::Closer(b')'));
            return Expr { span: Span::new(start, self.previous.end()), ..inner };
        } else if self.take(b'[') {
            Kind::Array(self.list(b']', Self::expression))
        } else if self.take(b'{') {
            Kind::Object(self.list(b'}', Self::entry))
        } else {
            self.literal(Expected::Value)
        };
        self.finish(start, kind)
    }

    #[inline]
    fn literal(&mut self, expected: Expected) -> Kind {
        let text = self.span.of(self.source);
        let kind = match self.token {
            Token::Null => Kind::Null,
            Token::Bool(value) => Kind::Bool(value),
            Token::Number if text.len() == 1 => Kind::Number((text.as_bytes()[0] - b'0').into()),
            Token::Number => Kind::Number(text.parse().expect("the lexer found digits")),
            Token::String => Kind::String(StringLiteral::new(text)),
            _ => {
                self.fail(Fault::Unexpected(expected));
                Kind::Null
            }
        };
        self.advance();
        kind
    }

    fn name(&mut self, expected: Expected) -> Name {
        if self.token != Token::Name {
            self.fail(Fault::Unexpected(expected));
        }
        let span = self.advance();
        Name::new(span.of(self.source), span)
    }

    /// Items up to `closer`, with one trailing comma allowed.
    #[inline(never)]
    fn list<T>(&mut self, closer: u8, item: impl Fn(&mut Self) -> T) -> Vec<T> {
        let mut items = Vec::new();
        while !self.take(closer) && self.error.is_none() {
            items.push(item(self));
            if self.token != Token::Mark(closer) {
                self.expect(b',', Expected::Closer(closer));
            }
        }
        items
    }

    fn entry(&mut self) -> [Expr; 2] {
        let span = self.span;
        self.nodes += 1;
        let key = if self.take(b'[') {
            let key = self.expression();
            self.expect(b']', Expected::Closer(b']'));
            key
        } else if self.token == Token::Name {
            Expr { span, ..JsString::from(self.advance().of(self.source)).into() }
        } else {
            Expr { span, kind: self.literal(Expected::Key) }
        };
        self.expect(b':', Expected::KeyColon);
        [key, self.expression()]
    }

    /// What follows the opening parenthesis of a call.
    #[inline(never)]
    fn call(&mut self, receiver: Option<Expr>, name: Name) -> Kind {
        let mut arguments = Vec::new();
        if receiver.is_some() && self.at_arrow() {
            arguments.push(self.sibling(Self::arrow));
            if self.take(b',') {
                arguments.push(self.expression());
            }
        } else if self.token != Token::Mark(b')') {
            arguments.push(self.expression());
            while self.take(b',') {
                arguments.push(self.expression());
            }
        }
        self.expect(b')', Expected::Closer(b')'));
        Kind::Call(Box::new(Call { receiver, name, arguments }))
    }

    fn at_arrow(&self) -> bool {
        let (second, span) = token_at(self.source, self.span.end());
        match (self.token, second) {
            (Token::Name, Token::Arrow) | (Token::Mark(b'('), Token::Mark(b')')) => true,
            (Token::Mark(b'('), Token::Name) => {
                token_at(self.source, span.end()).0 == Token::Mark(b',')
            }
            _ => false,
        }
    }

    fn arrow(&mut self) -> Expr {
        let start = self.span.start();
        let mut parameters = Vec::new();
        if !self.take(b'(') {
            parameters.push(self.name(Expected::Parameter));
        } else if !self.take(b')') {
            parameters.push(self.name(Expected::Parameter));
            while self.take(b',') {
                parameters.push(self.name(Expected::Parameter));
            }
            self.expect(b')', Expected::Closer(b')'));
        }
        if self.token != Token::Arrow {
            self.fail(Fault::Unexpected(Expected::Arrow));
        }
        self.advance();
        let body = self.expression();
        self.finish(start, Kind::Arrow(parameters.into(), Box::new(body)))
    }
}
