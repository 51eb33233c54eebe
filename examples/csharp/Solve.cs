// Solves a level of each kind, plays one by its hints, and cancels a long call.
//
//   mcs Solve.cs Carom.cs && mono Solve.exe
using System;
using System.Text.RegularExpressions;
using System.Threading;

static class Solve
{
    const string Ice = "S..#\n..G.\n#.#.";
    const string Maze = "rules: dig\nS##\n##.\n.#G";

    // One plain value of an answer. A game would use its engine's JSON library.
    static string Get(string answer, string key)
    {
        Match found = Regex.Match(answer, "\"" + key + "\":\"?([^\",}]*)");
        if (!found.Success) throw new InvalidOperationException(answer);
        return found.Groups[1].Value;
    }

    static string Solved(string level)
    {
        return Carom.Call("solve", "{\"level\": " + Carom.Quote(level) + "}");
    }

    static void Main()
    {
        Console.WriteLine("fewest moves: " + Get(Solved(Ice), "route"));
        Console.WriteLine("fewest walls: " + Get(Solved(Maze), "breaks"));

        var game = new Carom.Game(Ice);
        while (Get(game.State(), "status") != "won")
        {
            string move = Get(game.Hint(), "move");
            Console.WriteLine(move + ": " + Get(game.Move(move), "status"));
        }

        var soon = new CancellationTokenSource(100);
        string order = "{\"rows\": 12, \"cols\": 12, \"moves\": 40, \"count\": 100000}";
        Console.WriteLine("cancelled: " + Get(Carom.Call("generate", order, soon.Token), "status"));
    }
}
