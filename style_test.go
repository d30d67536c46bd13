package rookery_test

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"testing"
)

// gocritic refuses a call in the head of an if or a switch, but lets any assignment through.
func TestTheHeadOfAnIfOrSwitchSetsOnlyWhatItTests(t *testing.T) {
	eachSourceFile(t, func(path string, file *ast.File) {
		ast.Inspect(file, func(node ast.Node) bool {
			var head ast.Stmt
			var tests []ast.Expr
			switch s := node.(type) {
			case *ast.IfStmt:
				head, tests = s.Init, []ast.Expr{s.Cond}
			case *ast.SwitchStmt:
				head, tests = s.Init, []ast.Expr{s.Tag}
				for _, clause := range s.Body.List {
					tests = append(tests, clause.(*ast.CaseClause).List...)
				}
			}
			if head != nil && !setsWhatIsTested(head, tests) {
				t.Errorf("%s: the statement at byte %d needs a line of its own", path, head.Pos())
			}
			return true
		})
	})
}

func setsWhatIsTested(head ast.Stmt, tests []ast.Expr) bool {
	assignment, ok := head.(*ast.AssignStmt)
	if !ok || assignment.Tok == token.DEFINE {
		return ok
	}
	return slices.ContainsFunc(assignment.Lhs, func(set ast.Expr) bool {
		return slices.ContainsFunc(tests, func(test ast.Expr) bool { return test != nil && mentions(test, set) })
	})
}

func mentions(whole, part ast.Expr) bool {
	for node := range ast.Preorder(whole) {
		if e, ok := node.(ast.Expr); ok && types.ExprString(e) == types.ExprString(part) {
			return true
		}
	}
	return false
}
