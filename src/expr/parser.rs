//! Builds the tree. Like AMP, it stops at the first error.

use super::lexer::{Token, token_at};
use super::symbols;
use super::syntax_error::{Expected, Fault};
use super::tree::StringLiteral;
use super::{BinaryOp, Call, Expr, JsString, Kind, Name, SyntaxError, UnaryOp};
use crate::expr::Span;

/// How deep brackets, prefixes and branches may nest. Both limits protect the stack.
pub const MAX_NESTING: usize = 256;
/// How tall the tree may grow through chains such as `a+a+…` and `a.b.b…`.
pub const MAX_HEIGHT: usize = 2000;

/// How many nodes a tree may have, which bounds its memory.
pub const MAX_NODES: usize = 1_000_000;

type Parsed<T = Expr> = Result<T, SyntaxError>;

pub fn parse(source: &str) -> Parsed {
    let (token, span) = token_at(source, 0);
    if token == Token::End {
        return Ok(Expr { span, ..JsString::default().into() });
    }
    let mut parser =
        Parser { source, token, span, previous: Span::default(), nesting: 0, height: 0, nodes: 0 };
    let expr = parser.expression()?;
    match parser.token {
        Token::End => Ok(expr),
        _ => Err(parser.unexpected(Expected::Operator)),
    }
}

struct Parser<'a> {
    source: &'a str,
    token: Token,
    span: Span,
    previous: Span,
    nesting: usize,
    /// The height of the tallest tree finished since the innermost `nested` began.
    height: usize,
    nodes: usize,
}

impl Parser<'_> {
    fn advance(&mut self) -> Span {
        self.previous = self.span;
        (self.token, self.span) = token_at(self.source, self.span.end());
        self.previous
    }

    fn take(&mut self, mark: u8) -> bool {
        let found = self.token == Token::Mark(mark);
        if found {
            self.advance();
        }
        found
    }

    fn expect(&mut self, mark: u8, expected: Expected) -> Parsed<()> {
        if self.take(mark) { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    fn error(&self, fault: Fault) -> SyntaxError {
        SyntaxError { fault, span: self.span, previous: self.previous }
    }

    fn unexpected(&self, expected: Expected) -> SyntaxError {
        self.error(Fault::Unexpected(expected))
    }

    fn finish(&mut self, start: usize, kind: Kind) -> Parsed {
        self.height += 1;
        self.nodes += 1;
        if self.nodes > MAX_NODES {
            return Err(self.error(Fault::TooMany));
        }
        if self.height > MAX_HEIGHT {
            return Err(self.error(Fault::TooLong));
        }
        Ok(Expr { kind, span: Span::new(start, self.previous.end()) })
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        if self.nesting > MAX_NESTING {
            return Err(self.error(Fault::TooDeep));
        }
        self.nesting += 1;
        let expr = self.sibling(parse);
        self.nesting -= 1;
        expr
    }

    fn sibling(&mut self, parse: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        let tallest = std::mem::take(&mut self.height);
        let expr = parse(self);
        self.height = self.height.max(tallest);
        expr
    }

    fn expression(&mut self) -> Parsed {
        self.nested(|parser| {
            let start = parser.span.start();
            let condition = parser.binary(1)?;
            if !parser.take(b'?') {
                return Ok(condition);
            }
            let then = parser.expression()?;
            parser.expect(b':', Expected::Else)?;
            let otherwise = parser.expression()?;
            parser.finish(start, Kind::Conditional(Box::new([condition, then, otherwise])))
        })
    }

    fn binary(&mut self, loosest: u8) -> Parsed {
        let start = self.span.start();
        let mut left = self.unary()?;
        while let Token::Operator(op) = self.token
            && op.precedence() >= loosest
        {
            self.advance();
            let right = self.sibling(|parser| parser.binary(op.precedence() + 1))?;
            left = self.finish(start, Kind::Binary(op, Box::new([left, right])))?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed {
        let op = match self.token {
            Token::Mark(b'!') => UnaryOp::Not,
            Token::Operator(BinaryOp::Subtract) => UnaryOp::Minus,
            Token::Operator(BinaryOp::Add) => UnaryOp::Plus,
            _ => return self.postfix(),
        };
        let start = self.advance().start();
        let operand = self.nested(Self::unary)?;
        self.finish(start, Kind::Unary(op, Box::new(operand)))
    }

    fn postfix(&mut self) -> Parsed {
        let start = self.span.start();
        let mut expr = self.primary()?;
        loop {
            let kind = if self.take(b'[') {
                let index = self.expression()?;
                self.expect(b']', Expected::Closer(b']'))?;
                Kind::Index(Box::new([expr, index]))
            } else if self.take(b'.') {
                let name = self.name(Expected::Member)?;
                if self.take(b'(') {
                    self.call(Some(expr), name)?
                } else {
                    Kind::Member(Box::new(expr), name)
                }
            } else {
                return Ok(expr);
            };
            expr = self.finish(start, kind)?;
        }
    }

    fn primary(&mut self) -> Parsed {
        let start = self.span.start();
        let kind = if self.take(b'(') {
            let inner = self.expression()?;
            self.expect(b')', Expected::Closer(b')'))?;
            return Ok(Expr { span: Span::new(start, self.previous.end()), ..inner });
        } else if self.take(b'[') {
            Kind::Array(self.list(b']', Self::expression)?)
        } else if self.take(b'{') {
            Kind::Object(self.list(b'}', Self::entry)?)
        } else if self.token == Token::Name {
            let name = self.name(Expected::Value)?;
            if self.take(b'(') { self.call(None, name)? } else { Kind::Variable(name) }
        } else {
            self.literal(Expected::Value)?
        };
        self.finish(start, kind)
    }

    fn literal(&mut self, expected: Expected) -> Parsed<Kind> {
        let text = self.span.of(self.source);
        let kind = match self.token {
            Token::Null => Kind::Null,
            Token::Bool(value) => Kind::Bool(value),
            Token::Number if text.len() == 1 => Kind::Number((text.as_bytes()[0] - b'0').into()),
            Token::Number => Kind::Number(text.parse().expect("the lexer found digits")),
            Token::String => {
                let (source, value) = symbols::literal(text);
                Kind::String(StringLiteral { value, source: Some(source) })
            }
            _ => return Err(self.unexpected(expected)),
        };
        self.advance();
        Ok(kind)
    }

    fn name(&mut self, expected: Expected) -> Parsed<Name> {
        if self.token != Token::Name {
            return Err(self.unexpected(expected));
        }
        let span = self.advance();
        Ok(Name::new(span.of(self.source), span))
    }

    /// Items up to `closer`, with one trailing comma allowed.
    fn list<T>(&mut self, closer: u8, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.take(closer) {
            items.push(item(self)?);
            if self.token != Token::Mark(closer) {
                self.expect(b',', Expected::Closer(closer))?;
            }
        }
        Ok(items)
    }

    fn entry(&mut self) -> Parsed<[Expr; 2]> {
        let span = self.span;
        self.nodes += 1;
        let key = if self.take(b'[') {
            let key = self.expression()?;
            self.expect(b']', Expected::Closer(b']'))?;
            key
        } else if self.token == Token::Name {
            Expr { span, ..JsString::shared(self.advance().of(self.source)).into() }
        } else {
            Expr { span, kind: self.literal(Expected::Key)? }
        };
        self.expect(b':', Expected::KeyColon)?;
        Ok([key, self.expression()?])
    }

    /// What follows the opening parenthesis of a call.
    fn call(&mut self, receiver: Option<Expr>, name: Name) -> Parsed<Kind> {
        let mut arguments = Vec::new();
        if receiver.is_some() && self.at_arrow() {
            arguments.push(self.sibling(Self::arrow)?);
            if self.take(b',') {
                arguments.push(self.expression()?);
            }
        } else if self.token != Token::Mark(b')') {
            arguments.push(self.expression()?);
            while self.take(b',') {
                arguments.push(self.expression()?);
            }
        }
        self.expect(b')', Expected::Closer(b')'))?;
        Ok(Kind::Call(Box::new(Call { receiver, name, arguments })))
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

    fn arrow(&mut self) -> Parsed {
        let start = self.span.start();
        let mut parameters = Vec::new();
        if !self.take(b'(') {
            parameters.push(self.name(Expected::Parameter)?);
        } else if !self.take(b')') {
            parameters.push(self.name(Expected::Parameter)?);
            while self.take(b',') {
                parameters.push(self.name(Expected::Parameter)?);
            }
            self.expect(b')', Expected::Closer(b')'))?;
        }
        if self.token != Token::Arrow {
            return Err(self.unexpected(Expected::Arrow));
        }
        self.advance();
        let body = self.expression()?;
        self.finish(start, Kind::Arrow(parameters, Box::new(body)))
    }
}
