#include "support/testing.hpp"

namespace grundy::testing {
namespace {

std::string asked_of_file(const std::string& name, const std::string& contents, const std::string& quantity,
                          const std::string& options = "") {
  const Folder folder;
  const std::string path = folder.write(name, contents);
  return ask(name.ends_with(".nfg") ? path : path + ":format=payoffs" + options, "", quantity);
}

}  // namespace

TEST_CASE("strategic: a table of payoffs is read as people save it") {
  for (const char* contents :
       {"-2,3\n3,-4\n", "-2 3\n3 -4", ",heads,tails\nheads,-2,3\ntails,3,-4\n", "heads,tails\n-2,3\n3,-4\n",
        "a;-2;3\r\n\r\nb;+3;-4.0\r\n", "Odd or even\n\nme\\you\th\tt\nh\t-2\t3\nt\t3\t−4\n",
        ",1,2\n1,-2,3\n2,3,-4\n", "\"h\",\"t\"\n\"1\",\"-2\",\"3\"\n\"2\",\"3\",\"-4\"\n",
        ",,,\n,,h,t\n,h,-4/2,3e0\n,t,3,-4\n", "-2:2,3:-3\n3:-3,-4:4\n",
        "\"(-2, 2)\",\"(3, -3)\"\n\"(3, -3)\",\"(-4, 4)\"\n"}) {
    CAPTURE(contents);
    CHECK(asked_of_file("game.csv", contents, "equilibria") == "7/12,5/12 | 7/12,5/12");
  }
}

TEST_CASE("strategic: titles, notes, units and margins are no part of a table of payoffs") {
  for (
      const char* contents :
      {",h,t,Row min\nh,-2,3,-2\nt,3,-4,-4\nColumn max,3,3,\n",
       ",h,t,Total\nh,-2,3,1\nt,3,-4,-1\nTotal,1,-1,0\n", ",h,t,notes\n,€,€,\nh,-2,3,seen\nt,3,-4,\n",
       "h,t,\n-2,3,h\n3,-4,t\n", ",,Odd,\n,,h,t\nEven,h,-2,3\n,t,3,-4\n", "Strategy,h,t\n1,-2,3\n2,3,-4\n",
       "id,h,t\n0,-2,3\n1,3,-4\n", "h,t\n-2,3\n\n3,-4\n", ";h;t\nh;-2,0;3\nt;3;-4\n",
       "-200%,300%\n300%,-400%", "   0  1\n0 -2  3\n1  3 -4\n",
       "     [,1] [,2]\n[1,]   -2    3\n[2,]    3   -4\n",
       "array([[-2.,  3.],\n       [ 3., -4.]], dtype=float32)", "A = [-2, 3; ...\n 3, -4];",
       "| -2 | 3 |\n|---|---|\n| 3 | -4 |", "{{-2, 3}, {3, -4}}",
       "Payoffs paid by the column player to the row player\n,h,t\nh,-2,3\nt,3,-4\n",
       "Win/loss table\n-2,3\n3,-4\n",
       R"(A =& \left\{ \begin{array}{cc} -2 & 3 \\ 3 & -4 \end{array} \right\})",
       "Exercise 3.1\n[[-2 3]\n [3 -4]]\n", "import numpy as np\nA = np.array([[-2, 3], [3, -4]])\n",
       "Stock,10,20\n10,-2,3\n20,3,-4\n", "Stock,20,10\n20,-2,3\n10,3,-4\n",
       R"(The matrix $A$ is \[ A = \Bigl( \begin{array}{cc} -2 & 3 \\ 3 & -4 \end{array} \Bigr). \] - Solve it.)",
       R"(\begin{game}{2}{2}[Even][Odd] & h & t \\ h & $-2$ & $3$ \\ t & $3$ & $-4$ \end{game})",
       "2 2\n\n-2 3\n3 -4\n", "Odds\n\n| | h | t |\n|:-|-:|-:|\n| **h** | -2 | 3 |\n| **t** | 3 | $-4$ |\n",
       // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): one table on two lines
       "\\begin{tabular}{c|cc} % pennies\n & \\multicolumn{2}{c}{Odd} \\\\\n & h & t \\\\ \\hline\n"
       "h & $-2$ & $\\frac{6}{2}$ \\\\[2pt]\n t & \\textbf{3} & $-4$ \\\\\n\\end{tabular}"}) {
    CAPTURE(contents);
    CHECK(asked_of_file("game.csv", contents, "score") == "1/12");
  }
  CHECK(asked_of_file("game.csv", ",h,t\nh,-2,3\nt,3,-4\nTotal,4,4\n", "score", ":literal=yes") == "4");
  CHECK(asked_of_file("game.csv", ",h,t\nh,-2,3\nt,3,-4\nTotal,4,4\n", "score", ":ignore=total") == "1/12");
  CHECK(asked_of_file("game.csv", "Cost,L,R\nU,-1,-2\nD,-3,-4\n", "score") == "-2");
  CHECK(asked_of_file("game.csv", "A,B,C\n1,5,2\n2,0,7\n4,3,1\n", "score") == "11/4");
  CHECK(asked_of_file("game.csv", "1,5;2,5\n0,5;3,5\n", "score", ":decimals=comma") == "3/2");
}

TEST_CASE("strategic: plans and cards are strategies, though their names come in pairs") {
  for (const char* contents : {",call,fold\nbet-bet,2,1\nbet-fold,0,0\nfold-bet,0,0\nfold-fold,0,0\n",
                               ",11,12,21,22\nx,1,2,3,4\ny,0,0,0,0\n", ",a,b\nK,0,0\nQ,1,2\n",
                               ",A1,A2,B1,B2\nA1,1,2,3,4\nA2,0,0,0,0\nB1,0,0,0,0\nB2,0,0,0,0\n"}) {
    CAPTURE(contents);
    CHECK(asked_of_file("game.csv", contents, "score") == "1");
  }
  CHECK(asked_of_file("game.csv", ",C1,C2,D1,D2\nC,1,2,3,4\nD,0,0,0,0\n", "score", ":literal=yes") == "1");
}

TEST_CASE("strategic: each player's payoffs may share the cells, or have a matrix") {
  for (const char* contents :
       {"3,3 0,5\n5,0 1,1\n", "3, 3   0, 5\n5, 0   1, 1\n", "(3, 3) (0, 5)\n(5, 0) (1, 1)\n",
        "(3,3),(0,5)\n(5,0),(1,1)\n", "| | c | d |\n|-|-|-|\n| c | 3, 3 | 0, 5 |\n| d | 5, 0 | 1, 1 |\n",
        "[[(3, 3), (0, 5)], [(5, 0), (1, 1)]]", "2 2\n\n3 0\n5 1\n\n3 5\n0 1\n",
        "A = [[3, 0], [5, 1]]\nB = [[3, 5], [0, 1]]\n",
        "Row\n,c,d\nc,3,0\nd,5,1\nColumn\n,c,d\nc,3,5\nd,0,1\n"}) {
    CAPTURE(contents);
    CHECK(asked_of_file("game.txt", contents, "payoffs") == "1,1");
  }
  const Folder folder;
  CHECK(ask(folder.write("game.txt", "3 0\n5 1\n3 5\n0 1\n") + ":format=bimatrix", "", "payoffs") == "1,1");
  for (const char* typed : {"3,3 0,5; 5,0 1,1", R"(\begin{pmatrix} 3,3 & 0,5 \\ 5,0 & 1,1 \end{pmatrix})"})
    CHECK(Game("matrix").position(typed).text() == "3:3,0:5/5:0,1:1");
}

TEST_CASE("strategic: a doubtful table of payoffs is refused with its place") {
  for (const auto& [contents, words] :
       {std::pair("1,2\n3\n", "game.csv:2, column 2: a payoff is missing"),
        {"1,,2\n3,4,5\n", "game.csv:1, column 2: a payoff is missing"},
        {"1,2x\n3,4\n", "not '2x'"},
        {"1x,2\n3,4\n", "not '1x'"},
        {",a,b\nx,?,??\ny,1,2\n", "not '?'"},
        {"(1),2\n3,4\n", "not '(1)'"},
        {"1,5;2,5\n3,0;4,0\n", "decimals=comma"},
        {"1,000;2\n3;4\n", "may be 1000"},
        {"1:2,3\n3,4\n", "every cell"},
        {"35%,60\n55%,45%\n", "all alike"},
        {"3/3 0/5\n5/0 1/1\n", "two payoffs"},
        {"price,10,20\nlow,3,1\nhigh,2,4\n", "header=yes"},
        {",a,b,p\nx,3,1,0.5\ny,2,4,0.5\n", "ignore=p"},
        {"6 1\n8 2\n\n6 8\n1 2\n", "format=bimatrix"},
        {"2 2\n1 3\n4 0\n", "may give the size"},
        {",a,b\nx,1,2\ny,3,5\nTotal,4,8\n", "ignore=total"},
        {",a,b\nx,1,2\ny,3,5\nSumme,4,7\n", "ignore=summe"},
        {"price,a,b\n1,5,2\n2,3,4\n", "may number the rows"},
        {"price,1,2\nlow,5,2\nhigh,3,4\n", "header=yes"},
        {",a,a,b,b\nx,1,2,3,4\ny,5,6,7,9\n", "no name of its own"},
        {"stock,low,high\n10,50,50\n20,30,100\n", "may number the rows"},
        {"stock,low,high\n1,5,5\n2,3,9\n5,0,7\n", "may number the rows"},
        {"price,1,2,5\nlow,5,2,1\nhigh,3,4,0\n", "header=yes"},
        {"|  | a | b |\n|-|-|-|\n| x | 1,000 | 2,000 |\n| y | 3,000 | 1,500 |\n", "thousands"},
        {",a,b\nx,-$2,$3\ny,$3,-$4\n", "game.csv:3: '-$4' is no plain number"},
        {"0,1\n-2,3\n3,-4\n", "header=yes"},
        {"Cost,L,R\nU,1,2\nD,3,4\n", "players maximise"},
        {"Costs\n[[1, 2], [3, 4]]", "players maximise"},
        {"Payoffs to Column\n,L,R\nU,1,2\nD,3,4\n", "Column's payoffs come first"},
        {"B = [3 5; 0 2];\nA = [3 0; 5 1];\n", "Column's payoffs come first"},
        {"Row,Column,Payoff\nA,X,1\nA,Y,-1\nB,X,-2\nB,Y,3\n", "game.csv:1: under 'Row Column Payoff'"},
        {"s1,s2,u1,u2\n0,0,3,3\n0,1,0,5\n1,0,5,0\n1,1,1,1\n", "one pair of strategies"},
        {",u1,u2\nCC,3,3\nCD,0,5\nDC,5,0\nDD,1,1\n", "'CC' may be a pair"},
        {"Outcome;Ann;Bob\n(C,C);3;3\n(C,D);0;5\n(D,C);5;0\n(D,D);1;1\n", "'(C,C)' may be a pair"},
        {",C1,C2,D1,D2\nC,3,3,0,5\nD,5,0,1,1\n", "half of a column"},
        {",Row C,Row D,Col C,Col D\nC,3,0,3,5\nD,5,1,0,1\n", "half of a column"},
        {",C,D\nC_row,3,0\nC_col,3,5\nD_row,5,1\nD_col,0,1\n", "half of a row"},
        {",L,R\nU,3,-1\nD,-2,2\nq,0.375,0.625\n", "ignore=q"},
        {",L,R,Mix\nU,3,-1,1/2\nD,-2,2,1/2\n", "ignore=mix"},
        {"a,b\n", "no numbers"}}) {
    const std::string message =
        refusal([text = contents] { return asked_of_file("game.csv", text, "score"); });
    CAPTURE(contents, message);
    CHECK(mentions(message, words));
  }
}

TEST_CASE("strategic: what a formula does to a matrix is never dropped") {
  const auto message_for = [](const std::string& before, const std::string& matrix,
                              const std::string& after) {
    return refusal([&] { return asked_of_file("game.txt", before + matrix + after, "score"); });
  };
  using Around = std::pair<std::string, std::string>;
  for (const std::string matrix : {"np.array([[1, 4], [3, 2]])", "[1 4; 3 2]", "[\n1 4\n3 2\n]"}) {
    for (const auto& [before, after] : std::vector<Around>{{"A = -", ""},
                                                           {"2*", ""},
                                                           {"B = 1 - ", ""},
                                                           {"(1/3)*", ""},
                                                           {"c *\n", ""},
                                                           {"t(", ")"},
                                                           {"", ".T"},
                                                           {"", "'"},
                                                           {"A = ", " / 2"},
                                                           {"A = ", "\nA = -A"},
                                                           {"", " + " + matrix}}) {
      CAPTURE(before, matrix, after);
      CHECK(mentions(message_for(before, matrix, after), "is no plain matrix"));
    }
  }
  for (const auto& [before, after] : std::vector<Around>{{"$c", "$"},
                                                         {"A = \\alpha ", ""},
                                                         {"$I + ", "$"},
                                                         {"$", " - I$"},
                                                         {"\\[", "\\cdot 2 \\]"},
                                                         {"\\left[", "\\right]^T"},
                                                         {"", "+ B"}}) {
    CAPTURE(before, after);
    CHECK(mentions(message_for(before, R"(\begin{pmatrix} 1 & 4 \\ 3 & 2 \end{pmatrix})", after), "factor"));
  }
}

TEST_CASE("strategic: in a .nfg file the first player's strategy changes fastest") {
  const std::string head = R"(NFG 1 R "a \"b\"" { "A" "B" } )";
  for (const char* body :
       {"{ 3 2 } 1 0  2 0  0 0  0 0  3 1/2  0 0",
        R"({ { "x" "y" "" } { "l" "l" } } "note" { { "" 1, 0 } { "" 2.0 0 } { "" 3, .5 } } 1 2 0 0 3 0)"}) {
    CHECK(asked_of_file("game.nfg", head + body, "equilibria") == "0,1,0 | 0,1");
    CHECK(asked_of_file("game.nfg", head + body, "payoffs") == "3,1/2");
  }
  for (const auto& [body, words] :
       {std::pair("{ 1 1 }\n1", "game.nfg:2: the file ends where a payoff should follow"),
        {"{ 1 1 } 1 2\n\n3", "game.nfg:3: expected the end of the file"},
        {"{ 1 } 1 2", "the strategies of B"},
        {"{ 1 1 1 } 1 2", "expected '}'"},
        {"{ 0 1 }", "the strategies of A"},
        {"{ 30 30 }", "too short"},
        {"{ 1 1 } 1 1/0", "'1/0'"},
        {"{ 1 1 } \"open", "a closing quote"},
        {"{ 1 1 } { { \"\" 1 2 } } 2", "from 0 to 1"}}) {
    const std::string message =
        refusal([text = head + body] { return asked_of_file("game.nfg", text, "payoffs"); });
    CAPTURE(body, message);
    CHECK(mentions(message, words));
  }
}

TEST_CASE("strategic: a game written as .nfg reads back, and its names stay text in figures") {
  const Folder folder;
  const Position game =
      Game(folder.write("a.csv", ",<b>,\"q\"\"\\\"\n$x&,3:2,1:1\ny_,0:0,2:3\n") + ":format=payoffs").start();
  Analysis analysis;
  for (const char* ending : {"nfg", "svg", "tex", "dot"})
    draw_to_file(analysis, {game}, folder.path() + "/b." + ending);
  const std::string first = report(analysis, game);
  const std::string second = report(analysis, Game(folder.path() + "/b.nfg").start());
  CHECK(first.substr(first.find('\n')) == second.substr(second.find('\n')));
  CHECK(mentions(contents_of(folder.path() + "/b.svg"), "&lt;b&gt;"));
  CHECK(mentions(contents_of(folder.path() + "/b.dot"), "&lt;b&gt;"));
  CHECK(mentions(contents_of(folder.path() + "/b.tex"), "\\$x\\&"));
}

}  // namespace grundy::testing
