// Carom for C#. Copy this file into a Unity, Godot or .NET project, with the C library beside it:
// carom_c.dll, libcarom_c.so or libcarom_c.dylib. Requests and answers are JSON text, as docs/c.md
// describes them, so use whichever JSON library the engine has. Any thread may call.
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

public static class Carom
{
#if UNITY_IOS && !UNITY_EDITOR
    const string Library = "__Internal";
#else
    const string Library = "carom_c";
#endif

    /// <summary>Bad input gives an answer whose status is "error", and a cancelled call one whose
    /// status is "limit". <paramref name="onNews"/> gets progress on the calling thread.</summary>
    public static string Call(string name, string request,
                              CancellationToken cancel = default(CancellationToken),
                              Action<string> onNews = null)
    {
        var listener = new Listener { Cancel = cancel, OnNews = onNews };
        GCHandle handle = GCHandle.Alloc(listener);
        IntPtr answer = IntPtr.Zero;
        try
        {
            answer = carom_call_with(ToUtf8(name), ToUtf8(request), IntPtr.Zero, UIntPtr.Zero,
                                     Listen, GCHandle.ToIntPtr(handle));
            if (listener.Failure != null) listener.Failure.Throw();
            if (answer == IntPtr.Zero) throw new OutOfMemoryException();
            return FromUtf8(answer);
        }
        finally
        {
            carom_free(answer);
            handle.Free();
        }
    }

    /// <summary>Text as a JSON string, such as the text of a level's file.</summary>
    public static string Quote(string text)
    {
        var json = new StringBuilder("\"");
        foreach (char c in text)
        {
            if (c < ' ' || c == '"' || c == '\\') json.AppendFormat("\\u{0:x4}", (int)c);
            else json.Append(c);
        }
        return json.Append('"').ToString();
    }

    /// <summary>A game in progress, for one thread. Store Played to save it.</summary>
    public sealed class Game
    {
        readonly string level;
        public string Played { get; private set; }

        /// <param name="level">The level's text, in any of Carom's formats.</param>
        public Game(string level, string played = "")
        {
            this.level = Quote(level);
            Played = played;
        }

        public string State() { return Step(""); }
        public string Move(string move) { return Step(", \"move\": " + Quote(move)); }
        public string Undo() { return Step(", \"undo\": 1"); }

        public string Hint(CancellationToken cancel = default(CancellationToken))
        {
            return Call("hint", Request(""), cancel);
        }

        string Request(string more)
        {
            return "{\"level\": " + level + ", \"played\": " + Quote(Played) + more + "}";
        }

        string Step(string more)
        {
            const string key = ",\"played\":\"";
            string answer = Call("game", Request(more));
            // A route has no escapes, and a quote inside any other text has one.
            int start = answer.IndexOf(key, StringComparison.Ordinal);
            if (start < 0) return answer;
            start += key.Length;
            Played = answer.Substring(start, answer.IndexOf('"', start) - start);
            return answer;
        }
    }

    sealed class Listener
    {
        public CancellationToken Cancel;
        public Action<string> OnNews;
        public ExceptionDispatchInfo Failure;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    delegate int ListenFunction(IntPtr news, IntPtr context);

    // Unity's IL2CPP calls back only into a static method with an attribute of this name.
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }

    static readonly ListenFunction Listen = Hear;

    [MonoPInvokeCallback(typeof(ListenFunction))]
    static int Hear(IntPtr news, IntPtr context)
    {
        var listener = (Listener)GCHandle.FromIntPtr(context).Target;
        try
        {
            if (listener.OnNews != null && listener.Failure == null) listener.OnNews(FromUtf8(news));
        }
        catch (Exception failure)
        {
            // It must not unwind through the library, so Call throws it afterwards.
            listener.Failure = ExceptionDispatchInfo.Capture(failure);
        }
        return listener.Failure != null || listener.Cancel.IsCancellationRequested ? 1 : 0;
    }

    static byte[] ToUtf8(string text) { return Encoding.UTF8.GetBytes(text + "\0"); }

    static string FromUtf8(IntPtr text)
    {
        int length = 0;
        while (Marshal.ReadByte(text, length) != 0) length++;
        var bytes = new byte[length];
        Marshal.Copy(text, bytes, 0, length);
        return Encoding.UTF8.GetString(bytes);
    }

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    static extern IntPtr carom_call_with(byte[] name, byte[] request, IntPtr bytes, UIntPtr size,
                                         ListenFunction listen, IntPtr context);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    static extern void carom_free(IntPtr answer);
}
